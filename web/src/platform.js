// All that the game calls. `client/src/platform/page_script.rs` declares the same items.

export { playSound, setLoopVolume, soundSeconds } from "./audio.js";
export { chooseFile, download, takeFile } from "./files.js";
export { hasFullScreen, toggleFullScreen } from "./full_screen.js";
export { hasFastGraphics } from "./graphics.js";
export { launchFlags, serverAddress, serverName, trace } from "./launch.js";
export { hideLoading, reportBadLink, reportFatal } from "./overlays.js";
export { itemsUnder, readItem, removeItem, writeItem } from "./profile.js";
export { Socket } from "./socket.js";
export { askForText, stopAsking, takeAnswer } from "./text_prompt.js";
export { reloadIfOutdated } from "./version.js";
export { addWorld, deleteWorld, listWorlds, newRecord, openWorld, readWorld } from "./worlds.js";
