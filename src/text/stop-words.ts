// Words that hold a sentence together, and say nothing of its subject.
import { words } from './patterns';

const LISTS = {
  en: `a about an and any are as at be between by can could do does for from has have how i in
    into is it its many me much my of on or our should some that the their there these this
    to up us versus vs was we were what what's when where which who why will with would you
    per your`,
  es: `al como con cuál cuáles cuándo cuánto cuántos cómo de del dónde el en es la las los para
    por que quién quiénes qué sobre son un una y`,
  fr: `au aux avec combien comment dans de des du en est et la le les ou où pour pourquoi
    qu'est que quel quelle quelles quels qui quoi sont sur un une ce`,
  de: `das dem den der des die ein eine einen für gibt im in ist mit oder sind und viel von
    wann warum was welche welcher wer wie wo zu über`,
  it: `che chi come con cosa dei del della delle di dove e gli il in la le per perché quale
    quali quanto sono su un una è`,
  pt: `as com como da das de do dos e em na no o onde os para por quais qual quanto que quem
    sobre são um uma é`,
  nl: `de een en het hoe hoeveel in is met over van voor waar waarom wat welke wie zijn`,
  pl: `co czy czym dla dlaczego do gdzie i ile jak jaki jakie jest kto na o się są w z`,
  ru: `в где для и из как какие какой кто на о по почему с сколько такое что это`,
  uk: `в де для з на про скільки таке хто це чому що як який які і`,
  ja: `か が て で です と とは に について の は ます も を 何`,
  zh: `了 什么 吗 和 哪些 在 多少 如何 怎么 是 有 的`,
};

/** By language, in lower case. */
export const STOP_WORDS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries(LISTS).map(([language, list]) => [language, new Set(words(list))]),
);

export const stopWordsOf = (...languages: string[]): string[] =>
  languages.flatMap((language) => [...(STOP_WORDS.get(language) ?? [])]);

/** The few that say nothing even within a name, where "can", "up" or "it" may be the point. */
export const LINKING_WORDS: readonly string[] =
  words(`a an the of for and or to in on at by with from into per our my your its is are de del
    la el los las le les du des et der die das und für von para`);
