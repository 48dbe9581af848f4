// Reloads the page when the server has been upgraded under it.

import { meta } from "./dom.js";

const RELOADED_FOR = "hollow-spiral/reloaded-for";

async function check() {
  const response = await fetch("build.json", { cache: "no-store" });
  const { build } = await response.json();
  // It reloads once for each build, in case a cache on the way keeps serving the old page.
  if (build !== meta("hollow-build")?.content && build !== sessionStorage.getItem(RELOADED_FOR)) {
    sessionStorage.setItem(RELOADED_FOR, build);
    location.reload();
  }
}

/** A failure is ignored: the login that follows says better what is wrong. */
export function reloadIfOutdated() {
  check().catch(() => {});
}
