const NOT_FOR_TEXT = new Set(
  `embedding tts whisper transcribe translate audio live realtime image banana dall sora veo lyria
   imagen moderation robotics computer omni aqa antigravity research search instruct davinci babbage
   codex customtools gemma`.split(/\s+/),
);
const TIERS_BEST_FIRST = ['flash', 'hydrogen', 'terra', 'sonnet', 'lite', 'luna', 'mini', 'haiku'];
const COSTLY = new Set(['pro', 'opus', 'fable', 'mythos']);
const UNSETTLED = new Set(['preview', 'exp', 'experimental', 'chat']);
const SNAPSHOT_DATE = /-(\d{4}-\d\d-\d\d|\d{8}|\d{4})$/;

export const withoutDate = (id: string): string => id.replace(SNAPSHOT_DATE, '');

const wordsOf = (id: string): string[] => id.toLowerCase().split(/[-/_ ]/);

function versionOf(id: string): number {
  const [, major = 0, minor = 0] =
    /(?:gpt|gemini|claude)-\D*(\d+)(?:[.-](\d\d?)\b)?/.exec(id) ?? [];
  return Number(major) * 100 + Number(minor);
}

/** Compared from the left; lower is better. */
function rankOf(id: string): number[] {
  const words = wordsOf(id);
  const tier = TIERS_BEST_FIRST.findLastIndex((name) => words.includes(name));
  return [
    Number(words.some((word) => UNSETTLED.has(word))),
    Number(words.some((word) => COSTLY.has(word))),
    -versionOf(withoutDate(id)),
    tier < 0 ? TIERS_BEST_FIRST.length : tier,
    id.length,
  ];
}

/** Text models only: the newest settled mid-priced one first, as a stand-by for a retired default. */
export function rankModels(ids: readonly string[]): string[] {
  const forText = [...new Set(ids)].filter(
    (id) => !wordsOf(id).some((word) => NOT_FOR_TEXT.has(word)),
  );
  return forText.sort((a, b) => {
    const other = rankOf(b);
    const differences = rankOf(a).map((value, index) => value - (other[index] ?? 0));
    return differences.find((difference) => difference !== 0) ?? 0;
  });
}
