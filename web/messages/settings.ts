import { count, messages, plural } from "./language.ts";

export const m = messages({
  parts: ["Parts of Settings", "設定的各個部分"],
  libraries: ["Libraries", "文獻庫"],
  sources: ["Sources and keys", "來源與金鑰"],
  model: ["Model", "模型"],
  tokens: ["Tokens", "權杖"],
  general: ["General", "一般"],
  bundles: ["Bundles", "封存包"],
  name: ["Name", "名稱"],

  noLibraries: ["No libraries yet", "尚無文獻庫"],
  librariesHelp: [
    "A library is your own records, indexed for full Boolean search with no network.",
    "文獻庫是您自己的紀錄，建立索引後即可離線進行完整的布林檢索。",
  ],
  engine: ["Engine", "引擎"],
  addLibrary: ["Add records", "加入紀錄"],
  libraryName: ["Library", "文獻庫名稱"],
  libraryNameHelp: [
    "A new name, or one of yours to add to it. Left empty, it is named after the file.",
    "填入新名稱，或填入現有名稱以加入紀錄。留空則以檔名命名。",
  ],
  fileKinds: [
    "RIS, MEDLINE, PubMed XML, BibTeX, CSV, EndNote, Web of Science or JSON Lines. Up to 140 MB at a time; add more under the same name.",
    "支援 RIS、MEDLINE、PubMed XML、BibTeX、CSV、EndNote、Web of Science 與 JSON Lines。每次最多 140 MB，其餘可用相同名稱分次加入。",
  ],
  libraryAdded: [
    (name: string, all: number, added: number, replaced: number) =>
      `“${name}” now has ${plural(all, "record")}: ${count(added)} added, ${count(replaced)} replaced.`,
    (name: string, all: number, added: number, replaced: number) =>
      `「${name}」現有 ${count(all)} 筆紀錄：新增 ${count(added)} 筆，取代 ${count(replaced)} 筆。`,
  ],
  renamed: [
    (n: number) => `${plural(n, "record")} shared an id with another, and took a longer one.`,
    (n: number) => `${count(n)} 筆紀錄與其他紀錄的代號相同，已改用較長的代號。`,
  ],
  removeLibrary: [(name: string) => `Remove the library “${name}”?`, (name: string) => `要移除文獻庫「${name}」嗎？`],
  removeLibraryHelp: [
    "This cannot be undone. Projects keep the records that they retrieved from it.",
    "此操作無法復原。各專案已從中取回的紀錄仍會保留。",
  ],

  doctor: ["Do the sources answer?", "來源是否正常回應？"],
  doctorHelp: ["Makes one tiny request of each source and library.", "向每個來源與文獻庫各送出一次極小的請求。"],
  check: ["Check now", "立即檢查"],
  outcome: ["Outcome", "結果"],
  time: ["Time", "耗時"],
  withKey: ["With a key.", "已使用金鑰。"],
  customAddress: ["At an address that you set.", "使用自訂網址。"],
  keys: ["Keys", "金鑰"],
  keysHelp: [
    "No source needs a key, but one raises its limits. Once saved it is never shown again, and goes only to its source.",
    "所有來源都不需要金鑰，但金鑰可提高使用上限。儲存後不再顯示，且只會傳送給該來源。",
  ],
  keyOf: [(name: string) => `${name} key`, (name: string) => `${name} 金鑰`],
  addresses: ["Addresses", "網址"],
  addressesHelp: [
    "Lumen sends keys and text to these, so they cannot be changed from a browser. Run the command on the server’s machine.",
    "Lumen 會將金鑰與文字傳送至這些網址，因此無法從瀏覽器變更。請在伺服器所在的電腦上執行指令。",
  ],
  showAddresses: ["Show the addresses and their commands", "顯示網址與對應指令"],
  isSet: ["Set", "已設定"],
  notSet: ["Not set", "未設定"],
  replaceKey: ["Type a new one to replace it", "輸入新值即可取代"],
  saved: ["Saved", "已儲存"],
  clear: ["Clear", "清除"],
  fixedBy: [
    (variable: string) => `Set by ${variable} or a flag when the server started, so it cannot be changed here.`,
    (variable: string) => `伺服器啟動時已由 ${variable} 或參數指定，無法在此變更。`,
  ],

  modelHelp: [
    "Lumen works with no model. With one, the model proposes and Lumen checks; text goes to no other provider.",
    "Lumen 不需要模型也能運作。設定模型後，由模型提議、Lumen 查核；文字不會傳給其他供應商。",
  ],
  asking: ["Answering questions", "回答問題"],
  on: ["On", "開啟"],
  off: ["Off", "關閉"],
  openAi: ["OpenAI-compatible", "OpenAI 相容"],
  you: ["You", "個人資料"],
  testing: ["Testing a search", "測試檢索"],

  noTokens: ["No tokens yet", "尚無權杖"],
  tokensHelp: [
    "A token lets a colleague or an agent in. An agent can plan and test, and can never approve.",
    "權杖可讓同事或代理程式存取。代理程式可以規劃與測試，但無法核准。",
  ],
  newToken: ["New token", "新增權杖"],
  tokenNameHelp: ["The journal records what it does under this name.", "日誌會以這個名稱記錄其操作。"],
  role: ["Role", "角色"],
  limitTo: ["Limit it to these projects", "僅限下列專案"],
  allProjects: ["All projects", "所有專案"],
  noneTicked: ["With none ticked, it reaches all.", "若未勾選，則可存取所有專案。"],
  created: ["Created", "建立時間"],
  createToken: ["Create token", "建立權杖"],
  shownOnce: [
    (name: string) => `Copy the token for “${name}” now. It is not shown again.`,
    (name: string) => `請立即複製「${name}」的權杖，之後不會再顯示。`,
  ],
  revoke: ["Revoke", "撤銷"],
  revoked: ["Revoked", "已撤銷"],
  revokeToken: [(name: string) => `Revoke the token “${name}”?`, (name: string) => `要撤銷權杖「${name}」嗎？`],
  revokeHelp: ["Whoever uses it is shut out at once. This cannot be undone.", "使用者將立即無法存取。此操作無法復原。"],
});

export const roleNames = messages({ agent: ["Agent", "代理程式"], researcher: ["Researcher", "研究者"] });

export const settingNames = messages({
  researcher: ["Your name in the journal", "您在日誌中的名稱"],
  email: ["Contact email, sent to sources that ask for one", "聯絡信箱（提供給有此要求的來源）"],
  resolverUrl: ["Your library’s link resolver (OpenURL)", "圖書館的連結解析器（OpenURL）"],
  tooNarrowBelow: ["Too narrow below (hits)", "低於此筆數視為過窄"],
  tooBroadAbove: ["Too broad above (hits)", "高於此筆數視為過寬"],
  sampleSize: ["Records in a test’s sample", "測試樣本的筆數"],
  adviceRequests: ["Most requests for advice, each source", "每個來源供建議使用的請求上限"],
  modelProvider: ["Provider", "供應商"],
  model: ["Model name", "模型名稱"],
  modelKey: ["Model key", "模型金鑰"],
  modelUrl: ["Model address", "模型網址"],
  askEnabled: ["Gap searches and model drafting", "缺口檢索與模型草擬"],
  askMaxIterations: ["Most rounds", "最多輪數"],
  askMaxGapSearches: ["Most gap searches", "缺口檢索次數上限"],
  askGapSearchNumResults: ["Results of a gap search", "每次缺口檢索的筆數"],
  askContextBudget: ["Characters of abstracts to read", "閱讀摘要的字元上限"],
  askAnalystTimeout: ["Seconds for the analyst", "分析階段時限（秒）"],
  askCriticTimeout: ["Seconds for the critic", "審查階段時限（秒）"],
  askWriterTimeout: ["Seconds for the writer", "撰寫階段時限（秒）"],
  databaseUrl: ["PostgreSQL", "PostgreSQL"],
  opensearchUrl: ["OpenSearch", "OpenSearch"],
});
