// What the browser's WebGL2 can do.

import { isTouchScreen } from "./dom.js";

/** The name of the graphics driver, or undefined if there is no WebGL2. */
export function graphicsRenderer() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) return undefined;
  const names = context.getExtension("WEBGL_debug_renderer_info");
  const renderer = String(context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return renderer;
}

/** Whether high quality is the better default. It is not on a phone, or without a GPU. */
export function hasFastGraphics() {
  return !isTouchScreen() && !/swiftshader|llvmpipe|software|basic render/i.test(graphicsRenderer() ?? "");
}
