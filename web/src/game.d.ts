/** The module that wasm-bindgen writes. This function starts the game, and returns once it is running. */
export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
