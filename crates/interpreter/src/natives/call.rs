//! How a native is declared, and how its arguments are checked before it runs.

use std::ops::{Index, RangeInclusive};

use crate::interrupt::{Interrupt, Result, type_error};
use crate::machine::Machine;
use crate::value::{Ref, Type, Value};

/// The upper end of an arity that has none.
pub const ANY: usize = usize::MAX;

type Body = fn(&mut Machine, &Call) -> Result<Value>;

#[derive(Clone, Copy)]
pub struct Native {
    pub name: &'static str,
    /// The type of which it is a method.
    pub owner: Option<Type>,
    binding: Binding,
    least: usize,
    most: usize,
    keywords: Keywords,
    run: Body,
}

/// What a method gets as its first argument.
#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Receiver,
    Class,
    Nothing,
}

#[derive(Clone, Copy)]
enum Keywords {
    /// The name of each parameter, empty for a positional-only one.
    Parameters(&'static [&'static str]),
    Any,
}

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    /// Of the native, for messages.
    pub name: &'static str,
    pub positional: &'a [Value],
    /// Strings, one for each of `keyword_values`.
    pub names: &'a [Value],
    pub keyword_values: &'a [Value],
}

/// Checked arguments. Indexing gives a required one, not counting the receiver.
pub struct Call<'a> {
    pub name: &'static str,
    pub owner: Type,
    pub receiver: &'a Value,
    /// The receiver as a plain value of the type `owner`.
    pub this: Value,
    /// Unbound where a keyword skipped one.
    pub arguments: &'a [Value],
    pub names: &'a [Value],
    pub keyword_values: &'a [Value],
}

/// Declares one native for each of `names`, which spaces separate. `arity` does not count a receiver.
pub const fn native(names: &'static str, arity: RangeInclusive<usize>, run: Body) -> Native {
    let (least, most, keywords) = (*arity.start(), *arity.end(), Keywords::Parameters(&[]));
    Native { name: names, owner: None, binding: Binding::Receiver, least, most, keywords, run }
}

impl Native {
    pub(super) const fn keywords(self, parameters: &'static [&'static str]) -> Self {
        Self { keywords: Keywords::Parameters(parameters), ..self }
    }

    pub(super) const fn any_keywords(self) -> Self {
        Self { keywords: Keywords::Any, ..self }
    }

    pub(super) const fn class_method(self) -> Self {
        Self { binding: Binding::Class, ..self }
    }

    pub(super) const fn static_method(self) -> Self {
        Self { binding: Binding::Nothing, ..self }
    }

    /// The natives that a declaration stands for.
    pub(super) fn each(self, owner: Option<Type>) -> impl Iterator<Item = Self> {
        self.name.split_ascii_whitespace().map(move |name| Self { name, owner, ..self })
    }

    pub fn takes_receiver(&self) -> bool {
        self.owner.is_some() && self.binding == Binding::Receiver
    }

    pub fn takes_class(&self) -> bool {
        self.binding == Binding::Class
    }

    pub fn qualified_name(&self) -> String {
        self.owner.map_or_else(|| self.name.into(), |owner| format!("{}.{}", owner.name(), self.name))
    }

    pub fn invoke(&self, machine: &mut Machine, given: Arguments) -> Result<Value> {
        let Arguments { positional, names, keyword_values, .. } = given;
        let (receiver, arguments) = match positional {
            _ if !self.takes_receiver() && !self.takes_class() => (&Value::Unbound, positional),
            [receiver, arguments @ ..] => (receiver, arguments),
            [] => return Err(type_error(format!("unbound method {}() needs an argument", self.qualified_name()))),
        };
        let (owner, this) = (self.owner.unwrap_or(Type::Object), machine.plain(receiver));
        if self.takes_receiver() && !Type::of(&this).lineage().any(|kind| kind == owner) {
            let (name, owner, found) = (self.name, owner.name(), machine.type_name(receiver));
            let problem = format!("descriptor '{name}' for '{owner}' objects doesn't apply to a '{found}' object");
            return Err(type_error(problem));
        }
        let call = Call { name: self.name, owner, receiver, this, arguments, names, keyword_values };
        match self.keywords {
            Keywords::Parameters(parameters) if !names.is_empty() => {
                let arguments = &self.arrange(parameters, &call)?;
                (self.run)(machine, &Call { arguments, ..call })
            }
            _ if (self.least..=self.most).contains(&arguments.len()) => (self.run)(machine, &call),
            _ => Err(self.wrong_count(arguments.len())),
        }
    }

    /// Puts keyword arguments in the places of their parameters.
    fn arrange(&self, parameters: &[&str], call: &Call) -> Result<Vec<Value>> {
        let name = self.name;
        if parameters.is_empty() {
            return Err(type_error(format!("{}() takes no keyword arguments", self.qualified_name())));
        } else if call.arguments.len() > self.most {
            return Err(self.wrong_count(call.arguments.len() + call.names.len()));
        }
        let mut arranged = call.arguments.to_vec();
        arranged.resize(parameters.len(), Value::Unbound);
        for (keyword, value) in call.keywords() {
            let keyword = keyword.as_str().unwrap_or_default();
            let Some(at) = parameters.iter().position(|it| *it == keyword && !it.is_empty()) else {
                return Err(type_error(format!("'{keyword}' is an invalid keyword argument for {name}()")));
            };
            if !std::mem::replace(&mut arranged[at], value.clone()).is_unbound() {
                let problem = format!("argument for {name}() given by name ('{keyword}') and position ({})", at + 1);
                return Err(type_error(problem));
            }
        }
        match arranged[..self.least].iter().position(Value::is_unbound) {
            Some(missing) => Err(self.wrong_count(missing)),
            None => Ok(arranged),
        }
    }

    #[cold]
    fn wrong_count(&self, given: usize) -> Box<Interrupt> {
        let (name, full_name) = (self.name, self.qualified_name());
        let (side, bound) = if given < self.least { ("at least ", self.least) } else { ("at most ", self.most) };
        let expected = format!("{bound} argument{}", if bound == 1 { "" } else { "s" });
        let parameters = if let Keywords::Parameters(parameters) = self.keywords { parameters } else { &[] };
        type_error(match (parameters.get(given), self.least, self.most) {
            (Some(missing), ..) if given < self.least && !missing.is_empty() => {
                format!("{name}() missing required argument '{missing}' (pos {})", given + 1)
            }
            _ if !parameters.is_empty() => format!("{name}() takes {side}{expected} ({given} given)"),
            _ if name == "object" => "object() takes no arguments".into(),
            (_, 0, 0) => format!("{full_name}() takes no arguments ({given} given)"),
            (_, 1, 1) => format!("{full_name}() takes exactly one argument ({given} given)"),
            (_, least, most) if least == most => format!("{name} expected {expected}, got {given}"),
            _ => format!("{name} expected {side}{expected}, got {given}"),
        })
    }
}

impl Call<'_> {
    /// An optional argument.
    pub fn get(&self, at: usize) -> Option<&Value> {
        self.arguments.get(at).filter(|value| !value.is_unbound())
    }

    /// An optional argument for which `None` means the default.
    pub fn unless_none(&self, at: usize) -> Option<&Value> {
        self.get(at).filter(|value| !value.is_none())
    }

    pub fn keywords(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.names.iter().zip(self.keyword_values)
    }

    /// Where a mutable receiver lives.
    pub fn place(&self) -> Ref {
        self.this.reference().expect("a mutable receiver")
    }
}

impl Index<usize> for Call<'_> {
    type Output = Value;

    fn index(&self, at: usize) -> &Value {
        &self.arguments[at]
    }
}
