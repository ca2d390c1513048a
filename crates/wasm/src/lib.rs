//! The engine's WebAssembly surface. It only converts. Its doc comments and `unchecked_` types become `tessera.d.ts`.

#[cfg(target_arch = "wasm32")]
mod allocator;

use std::cell::{LazyCell, OnceCell};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tessera_enumerator::{Compiler, Label, Setup, StateId};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A window, a worker and Node all have it, each on a different kind of global object.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

thread_local! {
    static COMPILER: OnceCell<&'static LazyCell<Box<dyn Compiler>>> = const { OnceCell::new() };
}

type Outcome = Result<JsValue, JsValue>;

/// Each language has an engine of its own, which calls this as it starts. The compiler is made when it is first needed.
pub fn install(compiler: fn() -> Box<dyn Compiler>) {
    console_error_panic_hook::set_once();
    COMPILER.with(|cell| _ = cell.set(Box::leak(Box::new(LazyCell::new(compiler)))));
}

fn compiler() -> &'static dyn Compiler {
    COMPILER.with(|cell| &****cell.get().expect("it has been installed"))
}

fn seconds() -> f64 {
    PERFORMANCE.with(web_sys::Performance::now) / 1000.0
}

fn to_js(value: &impl Serialize) -> Outcome {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// A problem is thrown as a plain object.
fn thrown(problem: impl Serialize) -> JsValue {
    to_js(&problem).unwrap_or_else(|error| error)
}

fn known(value: Option<impl Serialize>) -> Outcome {
    to_js(&value.ok_or_else(|| js_sys::RangeError::new("no such state or choice in this model"))?)
}

/// Any number that names no choice becomes a label that matches none.
fn label(value: JsValue) -> Label {
    Label::Text(value.as_string().or_else(|| value.as_f64().map(|number| number.to_string())).unwrap_or_default())
}

fn labels(values: Vec<JsValue>) -> Vec<Label> {
    values.into_iter().map(label).collect()
}

fn entries(object: &js_sys::Object) -> Result<Vec<(String, String)>, JsValue> {
    from_js(js_sys::Object::entries(object).into())
}

/// As `Setup::options` has them.
fn flattened(options: &js_sys::Object) -> Result<Vec<(String, String)>, JsValue> {
    let mut pairs = Vec::new();
    for entry in js_sys::Object::entries(options) {
        let entry: js_sys::Array = entry.unchecked_into();
        let (name, value): (String, _) = (from_js(entry.get(0))?, entry.get(1));
        match name.as_str() {
            "args" => pairs.extend(from_js::<Vec<String>>(value)?.into_iter().map(|word| ("arg".into(), word))),
            "files" => pairs
                .extend(entries(value.unchecked_ref())?.into_iter().map(|(path, text)| (format!("file:{path}"), text))),
            _ => pairs.push((name, from_js(value)?)),
        }
    }
    Ok(pairs)
}

/// Until it is set again, work gives up after this many seconds. Infinity lifts it.
#[wasm_bindgen(js_name = setDeadline)]
pub fn set_deadline(remaining: f64) {
    tessera_deadline::replace(tessera_deadline::Deadline::after(seconds, remaining));
}

/// How often work has given up at a deadline.
#[wasm_bindgen]
pub fn cuts() -> f64 {
    tessera_deadline::cuts() as f64
}

/// Options are text, except for the list `args` and the record `files`. Throws a `BootError`.
#[wasm_bindgen]
pub fn compile(
    source: &str,
    #[wasm_bindgen(unchecked_param_type = "Record<string, string>")] defines: &js_sys::Object,
    #[wasm_bindgen(unchecked_param_type = "Record<string, string | string[] | Record<string, string>>")]
    options: &js_sys::Object,
) -> Result<Model, JsValue> {
    let setup = Setup { defines: &entries(defines)?, options: &flattened(options)? };
    tessera_enumerator::Model::compile(compiler(), source, setup, seconds).map(Model).map_err(thrown)
}

/// Empty for a source that does not parse.
#[wasm_bindgen(unchecked_return_type = "Parameter[]")]
pub fn parameters(source: &str) -> Outcome {
    to_js(&compiler().parameters(source))
}

/// The further files that the one at `path` may need. Paths start in the main file's folder, and its own is empty.
#[wasm_bindgen(js_name = wantedFiles, unchecked_return_type = "string[]")]
pub fn wanted_files(source: &str, path: &str) -> Outcome {
    to_js(&compiler().wanted_files(source, path))
}

/// A compiled model and its search. Calls are synchronous.
#[wasm_bindgen]
pub struct Model(tessera_enumerator::Model);

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(unchecked_return_type = "StateId")]
    pub fn first(&self) -> StateId {
        self.0.first()
    }

    #[wasm_bindgen(unchecked_return_type = "Options")]
    pub fn options(&self) -> Outcome {
        to_js(self.0.options())
    }

    #[wasm_bindgen(unchecked_return_type = "PlacedState")]
    pub fn state(&mut self, id: StateId) -> Outcome {
        known(self.0.state(id))
    }

    /// Unlike `state`, it runs none of the program.
    #[wasm_bindgen(unchecked_return_type = "string")]
    pub fn console(&self, id: StateId) -> Outcome {
        known(self.0.console(id))
    }

    /// A page of a state's choices. Works with no search.
    #[wasm_bindgen(unchecked_return_type = "Step[]")]
    pub fn choices(&mut self, id: StateId, offset: f64, count: f64) -> Outcome {
        known(self.0.choices(id, offset as usize, count as usize))
    }

    #[wasm_bindgen(unchecked_return_type = "Replay")]
    pub fn replay(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Label[]")] path: Vec<JsValue>,
        is_coarse: Option<bool>,
    ) -> Outcome {
        to_js(&self.0.replay_trace(&labels(path), is_coarse.unwrap_or_default()))
    }

    /// One path from the first state, each choice uniformly at random. The seed is below 2^53.
    #[wasm_bindgen(unchecked_return_type = "Run")]
    pub fn run(&mut self, seed: f64, max_steps: f64) -> Outcome {
        to_js(&self.0.run(seed as i64 as u64, max_steps as usize))
    }

    /// Makes ready to go on from a run that has stopped at its limit, or at the limit on one step's instructions.
    #[wasm_bindgen(js_name = beginLongRun)]
    pub fn begin_long_run(&mut self, #[wasm_bindgen(unchecked_param_type = "Label[]")] path: Vec<JsValue>, seed: f64) {
        self.0.begin_long_run(&labels(path), seed as u64);
    }

    #[wasm_bindgen(js_name = runOn, unchecked_return_type = "LongRunProgress")]
    pub fn run_on(&mut self, slice_ms: f64) -> Outcome {
        to_js(&self.0.run_on(slice_ms / 1000.0))
    }

    /// What the latest long run wrote that its kept steps and their consoles lack: standard output and standard error.
    #[wasm_bindgen(js_name = droppedText, unchecked_return_type = "[string, string]")]
    pub fn dropped_text(&self) -> Outcome {
        to_js(&self.0.dropped_text())
    }

    /// States to show in place of `from` and of those that the steps lead to. Their objects keep their labels.
    #[wasm_bindgen(unchecked_return_type = "StateId[]")]
    pub fn labelled(
        &mut self,
        from: StateId,
        #[wasm_bindgen(unchecked_param_type = "Label[]")] steps: Vec<JsValue>,
    ) -> Outcome {
        known(self.0.labelled(from, &labels(steps)))
    }

    #[wasm_bindgen(unchecked_return_type = "StepDetail")]
    pub fn detail(
        &mut self,
        from: StateId,
        #[wasm_bindgen(unchecked_param_type = "Label")] choice: JsValue,
    ) -> Outcome {
        known(self.0.detail(from, &label(choice)))
    }

    #[wasm_bindgen(js_name = lineStops, unchecked_return_type = "LineStop[]")]
    pub fn line_stops(
        &mut self,
        from: StateId,
        #[wasm_bindgen(unchecked_param_type = "Label")] choice: JsValue,
    ) -> Outcome {
        known(self.0.line_stops(from, &label(choice)))
    }

    /// A watch expression in each state. It sees the locals, heap and globals of that one of `threads`, or else of the running thread.
    /// Throws a `Problem`.
    #[wasm_bindgen(unchecked_return_type = "Evaluation[]")]
    pub fn evaluate(
        &mut self,
        expression: &str,
        #[wasm_bindgen(unchecked_param_type = "StateId[]")] ids: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number[]")] threads: JsValue,
    ) -> Outcome {
        to_js(
            &self
                .0
                .evaluate_for(expression, &from_js::<Vec<StateId>>(ids)?, &from_js::<Vec<usize>>(threads)?)
                .map_err(thrown)?,
        )
    }

    #[wasm_bindgen(js_name = profileTrace, unchecked_return_type = "TraceProfile")]
    pub fn profile_trace(&mut self, #[wasm_bindgen(unchecked_param_type = "Label[]")] path: Vec<JsValue>) -> Outcome {
        to_js(&self.0.profile_trace(&labels(path)))
    }

    /// Starts the breadth-first search or goes on with it, for about `slice_ms`.
    #[wasm_bindgen(unchecked_return_type = "Progress")]
    pub fn search(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Limits")] limits: JsValue,
        slice_ms: f64,
    ) -> Outcome {
        #[cfg(target_arch = "wasm32")]
        allocator::keep_headroom();
        to_js(&self.0.search(from_js(limits)?, slice_ms / 1000.0))
    }

    /// From now on `search` explores a reduced graph. `find`, `depths`, `tint` and `profileGraph` keep the full one.
    pub fn reduce(&mut self) {
        self.0.reduce(compiler());
    }

    /// The same without the console, unless a property reads it. Its outputs are of no use.
    #[wasm_bindgen(js_name = reduceQuietly)]
    pub fn reduce_quietly(&mut self) {
        self.0.reduce_quietly(compiler());
    }

    #[wasm_bindgen(js_name = hasCuts)]
    pub fn has_cuts(&self) -> bool {
        self.0.has_cuts()
    }

    #[wasm_bindgen(unchecked_return_type = "Growth")]
    pub fn growth(&mut self) -> Outcome {
        to_js(&self.0.growth())
    }

    /// Searches the runs with few preemptions, and adds what it finds to the samples. Says whether there are more.
    #[wasm_bindgen(js_name = boundPreemptions)]
    pub fn bound_preemptions(&mut self, slice_ms: f64) -> bool {
        self.0.bound_preemptions(slice_ms / 1000.0)
    }

    #[wasm_bindgen(js_name = sampledFindings, unchecked_return_type = "[Finding[], Unsupported[]]")]
    pub fn sampled_findings(&self) -> Outcome {
        to_js(&self.0.sampled_findings())
    }

    #[wasm_bindgen(js_name = beginSampling)]
    pub fn begin_sampling(&mut self, seed: f64) {
        self.0.begin_sampling(seed as u64);
    }

    #[wasm_bindgen(js_name = beginHunting)]
    pub fn begin_hunting(&mut self, seed: f64) {
        self.0.begin_hunting(seed as u64);
    }

    /// Goes on towards this many runs. Gives their number, or nothing once memory is full.
    pub fn sample(&mut self, runs: f64, slice_ms: f64) -> Option<f64> {
        self.0.sample(runs as u64, slice_ms / 1000.0).map(|runs| runs as f64)
    }

    #[wasm_bindgen(unchecked_return_type = "Samples")]
    pub fn samples(&self) -> Outcome {
        to_js(&self.0.samples())
    }

    /// What the search is sure of so far.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn report(&mut self) -> Outcome {
        to_js(&self.0.report())
    }

    /// What one path shows: a failed thread, a false property, or something unsupported.
    #[wasm_bindgen(js_name = reportPath, unchecked_return_type = "PathReport")]
    pub fn report_path(&mut self, #[wasm_bindgen(unchecked_param_type = "Label[]")] path: Vec<JsValue>) -> Outcome {
        to_js(&self.0.report_path(&labels(path)))
    }

    #[wasm_bindgen(unchecked_return_type = "Outcomes")]
    pub fn outcomes(&mut self, #[wasm_bindgen(unchecked_param_type = "OutcomeQuery")] query: JsValue) -> Outcome {
        to_js(&self.0.outcomes(&from_js(query)?).map_err(thrown)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Matches")]
    pub fn find(&mut self, expression: &str) -> Outcome {
        to_js(&self.0.find(expression).map_err(thrown)?)
    }

    /// A shortest trace with few thread switches, if the search has reached the state.
    #[wasm_bindgen(js_name = pathTo, unchecked_return_type = "Label[] | undefined")]
    pub fn path_to(&mut self, id: StateId) -> Outcome {
        to_js(&self.0.path_to(id))
    }

    /// The number of states at each depth.
    pub fn depths(&self) -> js_sys::Uint32Array {
        self.0.depths().as_slice().into()
    }

    /// Works out `doomed` for the states searched so far.
    pub fn tint(&mut self) {
        self.0.tint();
    }

    #[wasm_bindgen(js_name = profileGraph, unchecked_return_type = "GraphProfile")]
    pub fn profile_graph(&mut self) -> Outcome {
        to_js(&self.0.profile_graph())
    }

    /// Starts writing the searched graph or, given labels, that one path.
    #[wasm_bindgen(js_name = beginExport)]
    pub fn begin_export(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Label[]")] path: Option<Vec<JsValue>>,
    ) -> Result<(), JsValue> {
        self.0.begin_export(from_js(format)?, path.map(labels).as_deref());
        Ok(())
    }

    /// Whether the latest export has left states out, as that of an unfinished search or path may.
    #[wasm_bindgen(js_name = isExportCut)]
    pub fn is_export_cut(&self) -> bool {
        self.0.is_export_cut()
    }

    /// The next piece of the export, as UTF-8, until there is none.
    #[wasm_bindgen(js_name = nextChunk)]
    pub fn next_chunk(&mut self) -> Option<js_sys::Uint8Array> {
        self.0.next_chunk().map(|chunk| chunk.as_bytes().into())
    }
}
