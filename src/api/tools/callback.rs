//! A closure of a Rust host, sync or async: a tool, the approver or the guard.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;

use super::ToolError;

pub type BoxFuture<T> = Pin<Box<dyn Future<Output = T> + Send>>;

#[derive(Clone)]
pub enum Callback<A, T> {
    Sync(Arc<dyn Fn(A) -> T + Send + Sync>),
    Async(Arc<dyn Fn(A) -> BoxFuture<T> + Send + Sync>),
}

impl<A: Send + 'static, T> Callback<A, T> {
    /// `function` itself is called only when its future is first polled, since it may need the caller's runtime.
    pub fn from_async<F: Future<Output = T> + Send + 'static>(
        function: impl Fn(A) -> F + Send + Sync + 'static,
    ) -> Self {
        let function = Arc::new(function);
        Self::Async(Arc::new(move |argument| {
            let function = function.clone();
            Box::pin(async move { function(argument).await })
        }))
    }
}

/// A callback's panic is the failure of one call, and not the interpreter's.
pub fn catching_panic<T>(work: impl FnOnce() -> T) -> Result<T, ToolError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| ToolError::new("RuntimeError", "the tool panicked"))
}
