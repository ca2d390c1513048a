//! The engine's WebAssembly surface. It only converts: `web/engine/types.ts` says what each call means.

#[cfg(target_arch = "wasm32")]
mod allocator;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tessera_enumerator::{Label, Runtime, Setup, StateId};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A window, a worker and Node all have it, each on a different kind of global object.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: web_sys::Performance;
}

thread_local! {
    static RUNTIME: Runtime = Runtime::default();
}

type Outcome = Result<JsValue, JsValue>;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    RUNTIME.with(|_| ());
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

#[wasm_bindgen]
pub fn compile(source: &str, defines: &js_sys::Object, options: &js_sys::Object) -> Result<Model, JsValue> {
    let setup = Setup { defines: &entries(defines)?, options: &entries(options)? };
    RUNTIME
        .with(|runtime| tessera_enumerator::Model::compile(runtime, source, setup, seconds))
        .map(Model)
        .map_err(thrown)
}

#[wasm_bindgen]
pub fn parameters(source: &str) -> Outcome {
    RUNTIME.with(|runtime| to_js(&runtime.parameters(source)))
}

#[wasm_bindgen]
pub struct Model(tessera_enumerator::Model);

#[wasm_bindgen]
impl Model {
    pub fn first(&self) -> StateId {
        self.0.first()
    }

    pub fn options(&self) -> Outcome {
        to_js(self.0.options())
    }

    pub fn state(&mut self, id: StateId) -> Outcome {
        known(self.0.state(id))
    }

    pub fn choices(&mut self, id: StateId, offset: f64, count: f64) -> Outcome {
        known(self.0.choices(id, offset as usize, count as usize))
    }

    pub fn replay(&mut self, path: Vec<JsValue>) -> Outcome {
        to_js(&self.0.replay(&labels(path)))
    }

    pub fn run(&mut self, seed: f64, max_steps: f64) -> Outcome {
        to_js(&self.0.run(seed as i64 as u64, max_steps as usize))
    }

    pub fn detail(&mut self, from: StateId, choice: JsValue) -> Outcome {
        known(self.0.detail(from, &label(choice)))
    }

    #[wasm_bindgen(js_name = lineStops)]
    pub fn line_stops(&mut self, from: StateId, choice: JsValue) -> Outcome {
        known(self.0.line_stops(from, &label(choice)))
    }

    pub fn evaluate(&mut self, expression: &str, ids: JsValue) -> Outcome {
        to_js(&self.0.evaluate(expression, &from_js::<Vec<StateId>>(ids)?).map_err(thrown)?)
    }

    #[wasm_bindgen(js_name = profileTrace)]
    pub fn profile_trace(&mut self, path: Vec<JsValue>) -> Outcome {
        to_js(&self.0.profile_trace(&labels(path)))
    }

    pub fn search(&mut self, limits: JsValue, slice_ms: f64) -> Outcome {
        #[cfg(target_arch = "wasm32")]
        allocator::keep_headroom();
        to_js(&self.0.search(from_js(limits)?, slice_ms / 1000.0))
    }

    pub fn reduce(&mut self) {
        RUNTIME.with(|runtime| self.0.reduce(runtime));
    }

    #[wasm_bindgen(js_name = beginSampling)]
    pub fn begin_sampling(&mut self, seed: f64) {
        self.0.begin_sampling(seed as u64);
    }

    pub fn sample(&mut self, runs: f64, slice_ms: f64) -> Option<f64> {
        self.0.sample(runs as u64, slice_ms / 1000.0).map(|runs| runs as f64)
    }

    pub fn samples(&self) -> Outcome {
        to_js(&self.0.samples())
    }

    pub fn report(&mut self) -> Outcome {
        to_js(&self.0.report())
    }

    #[wasm_bindgen(js_name = reportPath)]
    pub fn report_path(&mut self, path: Vec<JsValue>) -> Outcome {
        to_js(&self.0.report_path(&labels(path)))
    }

    pub fn outcomes(&mut self, query: JsValue) -> Outcome {
        to_js(&self.0.outcomes(&from_js(query)?).map_err(thrown)?)
    }

    pub fn find(&mut self, expression: &str) -> Outcome {
        to_js(&self.0.find(expression).map_err(thrown)?)
    }

    #[wasm_bindgen(js_name = pathTo)]
    pub fn path_to(&mut self, id: StateId) -> Outcome {
        to_js(&self.0.path_to(id))
    }

    pub fn depths(&self) -> js_sys::Uint32Array {
        self.0.depths().as_slice().into()
    }

    pub fn tint(&mut self) {
        self.0.tint();
    }

    #[wasm_bindgen(js_name = profileGraph)]
    pub fn profile_graph(&mut self) -> Outcome {
        to_js(&self.0.profile_graph())
    }

    #[wasm_bindgen(js_name = beginExport)]
    pub fn begin_export(&mut self, format: JsValue, path: Option<Vec<JsValue>>) -> Result<(), JsValue> {
        self.0.begin_export(from_js(format)?, path.map(labels).as_deref());
        Ok(())
    }

    #[wasm_bindgen(js_name = nextChunk)]
    pub fn next_chunk(&mut self) -> Option<js_sys::Uint8Array> {
        self.0.next_chunk().map(|chunk| chunk.as_bytes().into())
    }
}
