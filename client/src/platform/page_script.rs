//! The bindings to the page's script. `web/src/platform.js` exports each item, and the files beside it document them.

use std::io;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    #[wasm_bindgen(js_name = serverName)]
    pub fn server_name() -> Option<String>;
    #[wasm_bindgen(js_name = serverAddress)]
    pub fn server_address() -> String;
    #[wasm_bindgen(js_name = launchFlags)]
    pub fn launch_flags() -> Vec<String>;
    #[wasm_bindgen(js_name = hasFastGraphics)]
    pub fn has_fast_graphics() -> bool;
    #[wasm_bindgen(js_name = hideLoading)]
    pub fn hide_loading();
    #[wasm_bindgen(js_name = reportFatal)]
    pub fn report_fatal(reason: &str);
    #[wasm_bindgen(js_name = reportBadLink)]
    pub fn report_bad_link(reason: &str);
    pub fn trace(line: &str);
    #[wasm_bindgen(js_name = hasFullScreen)]
    pub fn has_full_screen() -> bool;
    #[wasm_bindgen(js_name = toggleFullScreen)]
    pub fn toggle_full_screen();

    #[wasm_bindgen(js_name = readItem, catch)]
    pub fn read_item(key: &str) -> Result<Option<String>, ScriptError>;
    #[wasm_bindgen(js_name = itemsUnder, catch)]
    pub fn items_under(prefix: &str) -> Result<Vec<String>, ScriptError>;
    #[wasm_bindgen(js_name = writeItem, catch)]
    pub fn write_item(key: &str, value: &str) -> Result<(), ScriptError>;
    #[wasm_bindgen(js_name = removeItem, catch)]
    pub fn remove_item(key: &str) -> Result<(), ScriptError>;

    #[wasm_bindgen(js_name = playSound)]
    pub fn play_sound(name: &str, volume: f32, speed: f32);
    #[wasm_bindgen(js_name = soundSeconds)]
    pub fn sound_seconds(name: &str) -> Option<f32>;
    #[wasm_bindgen(js_name = setLoopVolume)]
    pub fn set_loop_volume(name: &str, volume: f32);

    #[wasm_bindgen(js_name = askForText)]
    pub fn ask_for_text(label: &str, text: &str, max_length: usize, is_secret: bool, confirm_label: &str);
    #[wasm_bindgen(js_name = takeAnswer)]
    pub fn take_answer() -> Option<TextAnswer>;
    #[wasm_bindgen(js_name = stopAsking)]
    pub fn stop_asking();
    pub type TextAnswer;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &TextAnswer) -> String;
    #[wasm_bindgen(method, getter, js_name = isConfirmed)]
    pub fn is_confirmed(this: &TextAnswer) -> bool;

    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(max_bytes: usize) -> Option<ChosenFile>;
    pub type ChosenFile;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &ChosenFile) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn reading(this: &ChosenFile) -> Pending;

    pub type Pending;
    #[wasm_bindgen(method, getter, js_name = isDone)]
    pub fn is_done(this: &Pending) -> bool;
    #[wasm_bindgen(method, catch)]
    pub fn result(this: &Pending) -> Result<JsValue, ScriptError>;
    #[wasm_bindgen(method, catch, js_name = result)]
    pub fn bytes(this: &Pending) -> Result<Vec<u8>, ScriptError>;

    pub type Socket;
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str) -> Socket;
    #[wasm_bindgen(method)]
    pub fn send(this: &Socket, bytes: &[u8]);
    #[wasm_bindgen(method)]
    pub fn receive(this: &Socket) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter, js_name = isClosed)]
    pub fn is_closed(this: &Socket) -> bool;
    #[wasm_bindgen(method)]
    pub fn close(this: &Socket);
    #[wasm_bindgen(js_name = reloadIfOutdated)]
    pub fn reload_if_outdated();

    #[wasm_bindgen(js_name = listWorlds)]
    pub fn list_worlds() -> Vec<WorldSummary>;
    pub type WorldSummary;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &WorldSummary) -> String;
    #[wasm_bindgen(method, getter, js_name = savedAt)]
    pub fn saved_at(this: &WorldSummary) -> f64;
    #[wasm_bindgen(js_name = openWorld)]
    pub fn open_world(name: &str, new_header: &str) -> Pending;
    #[wasm_bindgen(js_name = readWorld)]
    pub fn read_world(name: &str) -> Pending;
    #[wasm_bindgen(js_name = addWorld)]
    pub fn add_world(name: &str, header: &str, records: Vec<StoredRecord>) -> Pending;
    #[wasm_bindgen(js_name = deleteWorld)]
    pub fn delete_world(name: &str);

    pub type StoredWorld;
    #[wasm_bindgen(method, getter)]
    pub fn header(this: &StoredWorld) -> String;
    #[wasm_bindgen(method, js_name = takeRecords)]
    pub fn take_records(this: &StoredWorld) -> Vec<StoredRecord>;
    #[wasm_bindgen(method)]
    pub fn save(this: &StoredWorld, records: Vec<StoredRecord>, set_aside: Vec<StoredRecord>);
    #[wasm_bindgen(method, getter, js_name = isSaved)]
    pub fn is_saved(this: &StoredWorld) -> bool;
    #[wasm_bindgen(method, getter, js_name = isTakenOver)]
    pub fn is_taken_over(this: &StoredWorld) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn failure(this: &StoredWorld) -> Option<String>;

    pub type StoredRecord;
    #[wasm_bindgen(js_name = newRecord)]
    pub fn new_record(key: Vec<u8>, value: Option<Vec<u8>>) -> StoredRecord;
    #[wasm_bindgen(method, getter)]
    pub fn key(this: &StoredRecord) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &StoredRecord) -> Vec<u8>;
}

#[wasm_bindgen]
extern "C" {
    /// Whatever the script threw.
    pub type ScriptError;
    #[wasm_bindgen(method, js_name = toString)]
    pub fn message(this: &ScriptError) -> String;
}

impl From<ScriptError> for io::Error {
    fn from(error: ScriptError) -> io::Error {
        io::Error::other(error.message())
    }
}
