//! The parameters of a tool, and the checking of a call against them.

use crate::builtins::exceptions::report::shorten;
use crate::prelude::*;
use crate::runtime::native::plural;

#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// As errors show it, such as `(query: str, limit: int = 10)`.
    pub text: String,
    /// The named parameters, in order.
    pub names: Vec<String>,
    /// Which of `names` have no default.
    pub required: Vec<bool>,
    /// How many of `names` cannot be given by keyword.
    pub positional_only: usize,
    /// How many of `names` can be given by position.
    pub positional: usize,
    pub takes_more_positional: bool,
    pub takes_more_keywords: bool,
    /// Keywords that the host has fixed, and that a script may not give even so.
    pub reserved: Vec<String>,
}

impl Signature {
    /// Fails with the TypeError for a call that does not fit.
    pub fn check(&self, vm: &Vm, tool: &str, args: Args<'_>) -> Res<()> {
        let keywords = args.keywords.iter().map(|&(name, _)| vm.str(name));
        match self.misfit(tool, args.positional.len(), keywords, true) {
            Some(message) => fail!(TypeError, "{message}"),
            None => Ok(()),
        }
    }

    /// What is wrong with a call. Nothing counts as missing unless the arguments are known to be `complete`.
    pub fn misfit<'a>(
        &self,
        tool: &str,
        positional: usize,
        keywords: impl Iterator<Item = &'a str> + Clone,
        complete: bool,
    ) -> Option<String> {
        let fault = self.surplus(positional, keywords.clone());
        let fault = fault.or_else(|| self.missing(positional, keywords).filter(|_| complete))?;
        Some(format!("{tool}() {fault}; its signature is {tool}{}", self.text))
    }

    fn surplus<'a>(&self, positional: usize, mut keywords: impl Iterator<Item = &'a str>) -> Option<String> {
        if positional > self.positional && !self.takes_more_positional {
            let (plural, verb) = (plural(self.positional), if positional == 1 { "was" } else { "were" });
            return Some(format!(
                "takes {} positional argument{plural} but {positional} {verb} given",
                self.positional
            ));
        }
        keywords.find_map(|keyword| match self.names.iter().position(|name| name == keyword) {
            Some(index) if index >= self.positional_only => (index < positional.min(self.positional))
                .then(|| format!("got multiple values for argument '{keyword}'")),
            _ if self.takes_more_keywords && !self.reserved.iter().any(|name| name == keyword) => None,
            Some(_) => Some(format!("got the positional-only argument '{keyword}' as a keyword")),
            None => Some(format!("got an unexpected keyword argument '{}'", shorten(keyword))),
        })
    }

    fn missing<'a>(&self, positional: usize, keywords: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
        let is_named = |index: usize| keywords.clone().any(|keyword| keyword == self.names[index]);
        let missing = (positional.min(self.positional)..self.names.len())
            .filter(|&index| self.required[index] && (index < self.positional_only || !is_named(index)));
        missing.clone().next()?;
        let names: Vec<String> = missing.map(|index| format!("'{}'", self.names[index])).collect();
        Some(format!("missing {} required argument{}: {}", names.len(), plural(names.len()), names.join(", ")))
    }

    /// How many of the positional arguments of a call that fits must stay positional. The rest can go by keyword.
    pub fn kept_positional(&self, positional: usize) -> usize {
        if positional > self.positional { positional } else { positional.min(self.positional_only) }
    }
}
