/** How one language words the common requests. Each entry is a `Phrase`, but for two cues. */
export interface Language {
  /** Orders to search the web, wherever they stand in the message. */
  readonly research: string;
  /** "my plan", and the like. */
  readonly ownPlan: string;
  /** "{text} and add it under {parent}". */
  readonly destination?: string;
  readonly addUnder: string;
  readonly add: string;
  readonly rename: string;
  readonly move: string;
  readonly delete: string;
  readonly set?: string;
  readonly fold: string;
  readonly unfold: string;
  readonly find: string;
  readonly undo: string;
  readonly redo: string;
  readonly help: string;
  readonly total: string;
  readonly count: string;
}

const SPANISH: Language = {
  research: '^investiga|información sobre|en (internet|la web)',
  ownPlan:
    '(mi|nuestro|este) (plan|árbol|esquema|lista)( |$)|(mis|cuántas|qué) tareas|la fase \\d|nuestro presupuesto',
  destination: '{text},? y (añáde|agréga|pon)l[oa]s? (a|en|bajo|debajo de) {parent}',
  addUnder: '(añad(e|ir)|agregar?|crear?) {names} (a|en|bajo|debajo de|dentro de) {parent}',
  add: '(añad(e|ir)|agregar?|crear?) (una? (nodo|tarea) (llamad[oa] )?)?{names}',
  rename: '(renombrar?|cambiar? el nombre de) {node} (a|como|por) {name}',
  move: '(mueve|mover) {node} (a|bajo|debajo de) {parent}',
  delete: '(elimina|borra|quita)r? {node}',
  set: '(pon|cambia|establece) el {field} de {node} (a|en) {value}',
  fold: '(contrae|contraer|colapsar?) {node}',
  unfold: '(expande|expandir|despliega) {node}',
  find: '(buscar?|encuentra) {node}',
  undo: 'deshacer|deshaz(lo)?',
  redo: 'rehacer',
  help: 'ayuda',
  total: '(cuál es )?(el )?(cost[eo]|presupuesto) total( del (plan|proyecto))?',
  count: 'cuánt[oa]s (nodos|tareas|elementos)( hay| tengo)?',
};

const FRENCH: Language = {
  research: '^recherche|des recherches|informations sur|sur (internet|le web)',
  ownPlan:
    '(mon|ma|notre|ce) (plan|arbre|liste)( |$)|(mes|combien de|quelles) tâches|la phase \\d|notre budget|budget restant',
  destination: '{text},? et ajoutez?-l(e|a|es) (à|sous|dans) {parent}',
  addUnder: '(ajoute|crée)[rz]? {names} (à|sous|dans) {parent}',
  add: '(ajoute|crée)[rz]? (une? (noeud|tâche) (appelée? )?)?{names}',
  rename: 'renomme[rz]? {node} en {name}',
  move: 'déplace[rz]? {node} (vers|sous|dans) {parent}',
  delete: '(supprime|efface|retire)[rz]? {node}',
  set: '(mets|change|définis) le {field} de {node} à {value}',
  fold: '(replie[rz]?|réduis|réduire) {node}',
  unfold: '(déplie|développe)[rz]? {node}',
  find: '(cherche|trouve)[rz]? {node}',
  undo: 'annule[rz]?',
  redo: 'rétablir|refaire',
  help: 'aide',
  total: '(quel est )?(le )?(coût|budget) total( du (plan|projet))?',
  count: "combien (de |d')(noeuds|nœuds|tâches|éléments)( y a-t-il| ai-je)?",
};

const GERMAN: Language = {
  research: 'recherchier|informationen (über|zu)|im (internet|web)',
  ownPlan:
    '(mein|unser|dies)(e[mnr]?)? (plan|baum|liste|gliederung|aufgaben|budget)( |$)|(viele|welche) aufgaben',
  destination: '{text},? und füge (es|sie|das) (unter|zu) {parent} (hinzu|ein)',
  addUnder: '(füge?|erstelle) {names} (zu[mr]?|unter|in) {parent}( hinzu| ein)?',
  add: '(füge?|erstelle) (eine (neue )?aufgabe )?{names}( hinzu| ein)?',
  rename: 'benenne {node} (in|zu) {name} um',
  move: 'verschiebe? {node} (nach|unter|zu|in) {parent}',
  delete: '(lösche?|entferne) {node}',
  set: '(setze|ändere) (die|den) {field} (von|für) {node} auf {value}',
  fold: '(klappe )?{node} (zuklappen|einklappen)',
  unfold: '(klappe )?{node} (aufklappen|ausklappen)',
  find: '(suche( nach)?|finde) {node}',
  undo: '(mach das )?rückgängig( machen)?',
  redo: 'wiederholen|wiederherstellen',
  help: 'hilfe',
  total: '((wie hoch|was) (sind|ist) )?(die |das )?gesamt(kosten|summe|budget)',
  count: 'wie viele (knoten|aufgaben|einträge|elemente)( gibt es| habe ich)?',
};

const PORTUGUESE: Language = {
  research: '^pesquis|informações sobre|na (internet|web)',
  ownPlan:
    '(meu|minha|nosso|nossa) (plano|árvore|lista)( |$)|(minhas|quantas|quais) tarefas|na fase \\d',
  destination: '{text},? e adicione (a|em|sob) {parent}',
  addUnder: '(adicion(e|ar?)|acrescente|crie) {names} (ao?|em|sob) {parent}',
  add: '(adicion(e|ar?)|acrescente|crie) (uma tarefa (chamada )?)?{names}',
  rename: 'renome(ie|ia|ar) {node} (para|como) {name}',
  move: '(mova|mover) {node} para {parent}',
  delete: '(exclua|excluir|apague|apagar?|remova|remover) {node}',
  fold: '(recolha|recolher) {node}',
  unfold: 'expanda {node}',
  find: '(procure|encontre) {node}',
  undo: 'desfazer|desfaça',
  redo: 'refazer',
  help: 'ajuda',
  total: '(qual (é )?)?(o )?(custo|orçamento) total( do (plano|projeto))?',
  count: 'quant[oa]s (nós|tarefas|itens)( existem| há| tenho)?',
};

const ITALIAN: Language = {
  research: '^(fai una )?ricerca|informazioni su|su internet|sul web',
  ownPlan: '(mio|mia|nostro|nostra) (piano|albero|lista)( |$)|(quante|quali) attività',
  destination: '{text},? e aggiungil[oaie] (a|sotto|in) {parent}',
  addUnder: 'aggiungi {names} (a|sotto|in) {parent}',
  add: 'aggiungi {names}',
  rename: 'rinomina {node} (in|come) {name}',
  move: 'sposta {node} (in|sotto|a) {parent}',
  delete: '(cancella|rimuovi) {node}',
  fold: 'comprimi {node}',
  unfold: 'espandi {node}',
  find: '(cerca|trova) {node}',
  undo: 'annulla',
  redo: 'ripeti|ripristina',
  help: 'aiuto',
  total: "(qual ?'?è )?(il )?(costo|budget) totale( del (piano|progetto))?",
  count: 'quant[ie] (nodi|attività|elementi)( ci sono)?',
};

const DUTCH: Language = {
  research: '^onderzoek|informatie over|op (het )?internet',
  ownPlan: '(mijn|ons|onze|dit) (plan|boom|lijst|taken)( |$)|(hoeveel|welke) taken',
  addUnder: 'voeg {names} (toe )?(aan|onder) {parent}( toe)?',
  add: 'voeg {names} toe',
  rename: 'hernoem {node} (naar|tot|in) {name}',
  move: 'verplaats {node} (naar|onder) {parent}',
  delete: '(verwijder|wis) {node}',
  fold: '{node} (inklappen|samenvouwen)',
  unfold: '{node} (uitklappen|uitvouwen)',
  find: '(zoek( naar)?|vind) {node}',
  undo: '(maak )?ongedaan( maken)?',
  redo: 'opnieuw',
  help: 'hulp',
  total: '(wat (zijn|is) )?(de |het )?totale (kosten|budget)',
  count: 'hoeveel (taken|items|knopen)( zijn er| heb ik)?',
};

const RUSSIAN: Language = {
  research: '^исследуй|^изучи|информацию об?|в интернете',
  ownPlan: '(мо|наш)[а-я]* (план|дерев|спис|задач)|(сколько|какие) задач',
  destination: '{text},? и добавь(те)? (это )?(в|под) {parent}',
  addUnder: '(добав(ь|ьте|ить)|создай) {names} (в|под|к) {parent}',
  add: '(добав(ь|ьте|ить)|создай) (задачу |узел )?{names}',
  rename: 'переимен(уй|уйте|овать) {node} (в|на) {name}',
  move: '(перемести(те|ть)?|перенеси) {node} (в|под) {parent}',
  delete: '(удали(те|ть)?|убери) {node}',
  fold: 'сверн(и|уть) {node}',
  unfold: 'разверн(и|уть) {node}',
  find: '(найди(те)?|найти) {node}',
  undo: 'отмени(ть)?|отмена',
  redo: 'повтори(ть)?',
  help: 'помощь|справка',
  total: '(какова |какая )?общая (стоимость|сумма)( проекта| плана)?',
  count: 'сколько (всего )?(узлов|задач|элементов)',
};

const DO_JA = '(して(ください)?|する)?';
const JAPANESE: Language = {
  research: '調べて|調査して|リサーチして',
  ownPlan: '(この|私の)(計画|プラン|ツリー|リスト)|タスク',
  addUnder: `{parent}(の下)?に{names}を追加${DO_JA}`,
  add: `{names}を追加${DO_JA}`,
  rename: `{node}(の名前)?を{name}に(名前を?)?(変更|リネーム)${DO_JA}`,
  move: `{node}を{parent}(の下)?[にへ]移動${DO_JA}`,
  delete: `{node}を(削除|消)${DO_JA}`,
  fold: '{node}を?折りたた(む|んで)',
  unfold: `{node}を?展開${DO_JA}`,
  find: `{node}を(検索|探)${DO_JA}`,
  undo: `元に戻す?${DO_JA}|取り消し`,
  redo: 'やり直し',
  help: 'ヘルプ',
  total: '(合計|総)(金額|費用|コスト|額)?(は(いくら)?(ですか)?)?',
  count: '(ノード|タスク|項目)(の数)?は(いくつ|何個)?(ありますか|ですか)?',
};

const CHINESE: Language = {
  research: '^(研究|调查|调研|調查)|查一下|上网',
  ownPlan: '(我的|我们的|这个)(计划|計劃|清单|列表|大纲)|(哪些|多少个?)任务',
  addUnder: '在 ?{parent}(下面?|中|里)(添加|新增|增加){names}',
  add: '(添加(?!剂)|新增|新建)(任务|节点)?{names}',
  rename: '[把将將]{node}(重命名|改名)[为為成]{name}',
  move: '[把将將]{node}移动?[到至]{parent}(下面?)?',
  delete: '(删除|刪除|删掉|移除){node}',
  fold: '(折叠|收起){node}',
  unfold: '展开{node}',
  find: '(查找|搜索){node}',
  undo: '撤销|撤消|復原',
  redo: '重做',
  help: '帮助',
  total: '[总總](成本|费用|预算|价)(是多少)?',
  count: '(一共|总共)?有多少个?(节点|任务)',
};

const DO_KO = '(해 ?(줘|주세요)?|하기)?';
const KOREAN: Language = {
  research: '조사해|알아봐|리서치',
  ownPlan: '(^| )(내|우리|이) (계획|트리|목록)',
  addUnder: `{parent}( 아래)?에 {names}[을를]? 추가${DO_KO}`,
  add: `{names}[을를]? 추가${DO_KO}`,
  rename: `{node}([을를]|의? 이름을) {name}으?로 (이름 )?(변경${DO_KO}|바꿔 ?줘?)`,
  move: `{node}[을를] {parent}( 아래)?으?로 (이동${DO_KO}|옮겨 ?줘?)`,
  delete: `{node}[을를]? (삭제${DO_KO}|지워 ?줘?)`,
  fold: '{node} 접(기|어 ?줘)',
  unfold: '{node} 펼(치기|쳐 ?줘)',
  find: '{node}[을를]? 찾(기|아 ?줘)',
  undo: '실행 ?취소|되돌리기',
  redo: '다시 실행',
  help: '도움말',
  total: '총 ?(비용|예산)[은이]?( 얼마[가-힣]*)?',
  count: '(노드|작업|항목)[은는이가]? 몇 ?개[가-힣]*',
};

const ARABIC: Language = {
  research: 'معلومات عن|في الإنترنت|أجر بحث',
  ownPlan: 'خطتي|قائمتي|خطتنا|مهامي',
  addUnder: 'أضف {names} (إلى|تحت) {parent}',
  add: 'أضف (مهمة )?{names}',
  rename: '(أعد تسمية|غير اسم) {node} إلى {name}',
  move: 'انقل {node} (إلى|تحت) {parent}',
  delete: '(احذف|أزل) {node}',
  fold: 'اطو {node}',
  unfold: 'وسع {node}',
  find: 'ابحث عن {node}',
  undo: 'تراجع',
  redo: 'إعادة',
  help: 'مساعدة',
  total: '(ما (هي )?|كم )?(التكلفة الإجمالية|إجمالي التكلفة)',
  count: 'كم عدد (المهام|العناصر|العقد)',
};

const DO_HI = '(करें|करो|कर दो)';
const HINDI: Language = {
  research: 'शोध कर|रिसर्च|जानकारी',
  ownPlan: '(मेरी|हमारी|इस) (योजना|सूची)',
  addUnder: '{parent} (में|के नीचे|के अंतर्गत) {names} जोड़(ें|ो| दो)',
  add: '{names} जोड़(ें|ो| दो)',
  rename: `{node} का नाम (बदलकर )?{name} (${DO_HI}|रखें|रखो)`,
  move: '{node} को {parent} (में|के नीचे) ले जा(एं|एँ|ओ)',
  delete: '{node}( को)? (हटा|मिटा)(एं|एँ|ओ| दो)',
  fold: '{node} समेटें',
  unfold: '{node} फैलाएं',
  find: '{node} (खोजें|खोजो|ढूंढो)',
  undo: `पूर्ववत( ${DO_HI})?`,
  redo: `फिर से ${DO_HI}`,
  help: 'मदद|सहायता',
  total: 'कुल (लागत|खर्च)( क्या है| कितनी है| कितना है)?',
  count: '(कुल )?कितने (कार्य|नोड|आइटम) हैं',
};

export const LANGUAGES: readonly Language[] = [
  SPANISH,
  FRENCH,
  GERMAN,
  PORTUGUESE,
  ITALIAN,
  DUTCH,
  RUSSIAN,
  JAPANESE,
  CHINESE,
  KOREAN,
  ARABIC,
  HINDI,
];
