//! How checkpoints store the objects that drive a coroutine or an asynchronous generator.

use super::asynchronous::{self, ASEND, ATHROW, Request, Step};
use super::awaiting::{COROUTINE_WRAPPER, CoroutineWrapper};
use crate::prelude::*;
use crate::state::{Form, Stage, choice, form};

type StepProgress = asynchronous::Progress;

choice!(Request: Send, Throw, Close);
choice!(StepProgress: Fresh, Started, Done);

pub static FORMS: &[Form] = &[
    form!(ASEND, Step [] { generator, request, argument, progress }).stage(Stage::Holding),
    form!(ATHROW, Step [] { generator, request, argument, progress }
        if |vm, step| vm.exception(step.argument).is_some())
    .stage(Stage::Holding),
    Form::new(
        &COROUTINE_WRAPPER,
        |vm, value| Ok(vm.heap.object::<CoroutineWrapper>(value).map(|wrapper| wrapper.0.into()).into_iter().collect()),
        |vm, _, parts| Ok(Box::new(CoroutineWrapper(parts.take(&vm.heap)?))),
    ),
];
