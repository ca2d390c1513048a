//! Replaces `unicode-normalization`, with which the parser makes `ｘ` and `x` one name. JavaScript has the same tables.

/// gcc takes names as they are typed, and so the C parser is to.
pub fn is_nfc(_: &str) -> bool {
    true
}

pub trait UnicodeNormalization {
    fn nfkc(&self) -> [String; 1];
}

impl UnicodeNormalization for str {
    #[cfg(target_arch = "wasm32")]
    fn nfkc(&self) -> [String; 1] {
        [js_sys::JsString::from(self).normalize("NFKC").into()]
    }

    /// A native build is only for tests, and takes names as they are typed.
    #[cfg(not(target_arch = "wasm32"))]
    fn nfkc(&self) -> [String; 1] {
        [self.to_owned()]
    }
}
