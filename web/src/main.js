// Starts the page: checks the browser, downloads the game and runs it.

import { startAudio } from "./audio.js";
import { installClipboard } from "./clipboard.js";
import { element, meta } from "./dom.js";
import { watchFileDrops } from "./files.js";
import start from "./game.js";
import { watchGestures } from "./gestures.js";
import { graphicsRenderer } from "./graphics.js";
import { claimInput } from "./input.js";
import { showDownloadProgress, showLoading, showPreparing, showProblem } from "./overlays.js";
import { checkStorage } from "./profile.js";
import { reloadIfOutdated } from "./version.js";
import { openWorldDatabase } from "./worlds.js";

/** @returns {Promise<WebAssembly.Module>} */
async function downloadGame() {
  const response = await fetch(new URL("game.wasm.gzip", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const total = Number(meta("hollow-build")?.dataset.bytes);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      showDownloadProgress(received, total);
      output.enqueue(chunk);
    },
  });
  // The page unpacks it, so that it is small from any static host, and the progress counts real bytes.
  const wasm = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

async function main() {
  showLoading();
  if (!("WebAssembly" in window && "DecompressionStream" in window)) return showProblem("oldBrowser");
  if (graphicsRenderer() === undefined) return showProblem("noWebGl");
  try {
    checkStorage();
    await openWorldDatabase();
  } catch (error) {
    return showProblem("noStorage", error);
  }

  let game;
  try {
    game = await downloadGame();
  } catch (error) {
    // An upgrade may have replaced the files since this page was loaded.
    reloadIfOutdated();
    return showProblem(error instanceof WebAssembly.CompileError ? "oldBrowser" : "noDownload", error);
  }

  showPreparing();
  const canvas = element("game", HTMLCanvasElement);
  canvas.addEventListener("webglcontextlost", () => showProblem("graphicsLost"));
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) showProblem("crashed", event.error);
  });
  watchGestures();
  claimInput(canvas);
  installClipboard();
  watchFileDrops();
  await start({ module_or_path: game });
  startAudio();
}

main().catch((error) => showProblem("crashed", error));
