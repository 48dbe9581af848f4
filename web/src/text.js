// The page's own text. It is needed before the game, which has all other text, has loaded.

const ENGLISH = {
  loading: "Lighting the torches, summoning the hero…",
  downloaded: "{received} of {total} MB",
  preparing: "Preparing the graphics",
  reload: "Reload",
  ignoreLink: "Open the game",
  problems: {
    oldBrowser: ["This browser is too old", "Update it, or open the link in a recent Chrome, Firefox, Safari or Edge."],
    noWebGl: [
      "This browser cannot draw the game",
      "The game needs WebGL2. Turn on hardware acceleration in the browser's settings, or open the link in another browser.",
    ],
    noStorage: [
      "This browser blocks saving",
      "The game keeps your hero in the browser's storage. Allow cookies and site data for this page, and reload.",
    ],
    noDownload: ["The download broke off", "Check your connection, and that the world is still open."],
    graphicsLost: ["The browser stopped the graphics", "Your progress is saved. Reload to go on."],
    crashed: ["The game has stopped", "Your progress is saved. Reload to go on."],
    badLink: ["This link has a mistake", "You can still open the game without the part after the question mark."],
  },
};

/** @type {typeof ENGLISH} */
const RUSSIAN = {
  loading: "Зажигаем факелы, загружаем героя…",
  downloaded: "{received} из {total} МБ",
  preparing: "Готовим графику",
  reload: "Обновить",
  ignoreLink: "Открыть игру",
  problems: {
    oldBrowser: ["Этот браузер устарел", "Обновите его или откройте ссылку в свежем Chrome, Firefox, Safari или Edge."],
    noWebGl: [
      "Этот браузер не может показать игру",
      "Игре нужен WebGL2. Включите аппаратное ускорение в настройках или откройте ссылку в другом браузере.",
    ],
    noStorage: [
      "Браузер запрещает сохранение",
      "Игра хранит героя в памяти браузера. Разрешите этой странице cookie и данные сайтов, затем обновите её.",
    ],
    noDownload: ["Загрузка прервалась", "Проверьте соединение и то, что мир ещё открыт."],
    graphicsLost: ["Браузер остановил графику", "Прогресс сохранён. Обновите страницу, чтобы продолжить."],
    crashed: ["Игра остановилась", "Прогресс сохранён. Обновите страницу, чтобы продолжить."],
    badLink: ["В этой ссылке ошибка", "Игру можно открыть без части после вопросительного знака."],
  },
};

/** The language that the player chose in the game, if the storage can be read. */
function savedLanguage() {
  try {
    return localStorage.getItem("hollow-spiral/settings.toml")?.match(/^language = "(\w+)"/m)?.[1];
  } catch {
    return undefined;
  }
}

const chosen = new URLSearchParams(location.search).get("lang") ?? savedLanguage() ?? navigator.language;

export const language = /^ru\b/.test(chosen) ? "ru" : "en";
export const text = language === "ru" ? RUSSIAN : ENGLISH;
