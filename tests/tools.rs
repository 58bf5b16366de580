//! The public API: tools, their overlap, async runs and cancellation.

use std::pin::pin;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::Duration;

use interpretthis::{Config, Decision, ErrorKind, Interpreter, RunOptions, Tool, ToolError, Value};

const PATIENCE: Duration = Duration::from_secs(30);

fn with_tool(name: &str, tool: Tool) -> Interpreter {
    let mut config = Config::default();
    (config.max_operations, config.max_while_iterations, config.max_concurrent_tools) = (u64::MAX, u64::MAX, 3);
    let mut interpreter = Interpreter::new(config);
    interpreter.add_tool(name, tool).unwrap();
    interpreter
}

/// Polls a future on this thread until it is ready, or until `give_up` says so.
fn drive<T>(future: impl Future<Output = T> + Send, give_up: impl Fn() -> bool) -> Option<T> {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let (mut future, waker) = (pin!(future), Waker::from(Arc::new(Unpark(thread::current()))));
    loop {
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return Some(output),
            Poll::Pending if give_up() => return None,
            Poll::Pending => thread::park(),
        }
    }
}

/// An async tool that never answers, and says when it starts and when it is dropped.
fn hanging() -> (Tool, mpsc::Receiver<&'static str>) {
    struct Farewell(mpsc::Sender<&'static str>);
    impl Drop for Farewell {
        fn drop(&mut self) {
            let _ = self.0.send("dropped");
        }
    }
    let (sender, events) = mpsc::channel();
    let tool = Tool::from_async(&[], move |_| {
        sender.send("started").unwrap();
        let farewell = Farewell(sender.clone());
        async move {
            let _farewell = farewell;
            std::future::pending::<Result<Value, ToolError>>().await
        }
    });
    (tool, events)
}

#[test]
fn arguments_are_bound_and_checked() {
    let add = Tool::new(&["a", "b="], |given| Ok(given.get::<i64>("a")? + given.get::<Option<i64>>("b")?.unwrap_or(1)));
    let mut interpreter = with_tool("sums.add", add);
    let run = interpreter.execute("sums.add(b=2, a=1), *map(sums.add, [5])");
    assert_eq!(run.outcome, Ok(Value::Tuple(vec![3.into(), 6.into()])));
    assert_eq!(run.tool_calls[1].arguments.as_ref().unwrap().value("a"), Some(&5.into()));

    let mut message = |source| interpreter.execute(source).outcome.unwrap_err().message;
    assert_eq!(
        message("sums.add()"),
        "sums.add() missing 1 required argument: 'a'; its signature is sums.add(a, b=...)"
    );
    assert_eq!(message("sums.add('x')"), "argument 'a': invalid type: string \"x\", expected i64");
    assert_eq!(interpreter.add_tool("sums", Tool::new(&[], |_| Ok(()))).unwrap_err().kind, ErrorKind::Usage);
}

#[test]
fn tools_fail_panic_and_finish() {
    let act = Tool::new(&["how"], |given| match given.get::<String>("how")?.as_str() {
        "missing" => Err(ToolError::new("KeyError", "k")),
        "finish" => Err(ToolError::Finish(7.into())),
        "panic" => panic!("a tool's own bug"),
        digits => Ok(digits.parse::<i64>()?),
    });
    for act in [act.clone(), act.parallelizable()] {
        let mut interpreter = with_tool("act", act);
        let source = "for how in 'missing', 'panic', 'x':\n    try: act(how)\n    except Exception as e: print(type(e).__name__)";
        assert_eq!(interpreter.execute(source).stdout, "KeyError\nRuntimeError\nRuntimeError\n");

        let run = interpreter.execute("act('missing')");
        assert_eq!(run.outcome.unwrap_err().to_string(), "tool 'act' failed: KeyError: 'k' (line 1)");
        assert_eq!(run.tool_calls[0].error, Some(ToolError::new("KeyError", "k")));

        let run = interpreter.execute("try: act('finish')\nfinally: print('no')");
        assert_eq!((run.outcome, run.finished, run.stdout), (Ok(7.into()), true, String::new()));
    }
}

#[test]
fn parallel_calls_overlap_up_to_the_limit() {
    let (barrier, active) = (Barrier::new(3), AtomicUsize::new(0));
    let meet = Tool::new(&[], move |_| {
        let count = active.fetch_add(1, Ordering::SeqCst) + 1;
        barrier.wait();
        active.fetch_sub(1, Ordering::SeqCst);
        Ok(count as i64)
    });
    let run = with_tool("meet", meet.parallelizable()).execute("max([meet() for _ in range(9)])");
    assert_eq!(run.outcome, Ok(3.into()));
}

#[test]
fn async_tools_are_polled_by_the_caller() {
    let caller = thread::current().id();
    let is_here = Tool::from_async(&[], move |_| async move { Ok(thread::current().id() == caller) });
    let mut interpreter = with_tool("is_here", is_here);
    let source = "import asyncio\n[is_here(), await is_here(), *await asyncio.gather(is_here())]";
    let run = drive(interpreter.execute_async(source, RunOptions::default()), || false).unwrap();
    assert_eq!(run.outcome, Ok(vec![true; 3].into()));
    assert_eq!(interpreter.execute(source).outcome, Ok(vec![false; 3].into()));
}

#[test]
fn dropping_an_async_run_stops_it_and_keeps_the_variables() {
    for rest in ["print(call)", "while True: pass"] {
        let (hang, events) = hanging();
        let mut interpreter = with_tool("hang", hang.parallelizable());
        let (source, events) = (format!("kept = 1\ncall = hang()\n{rest}"), &events);
        let run = interpreter.execute_async(&source, RunOptions::default());
        assert_eq!(drive(run, || events.try_recv().is_ok()), None);
        assert_eq!(events.try_recv(), Ok("dropped"));
        assert_eq!(interpreter.execute("kept").outcome, Ok(1.into()));
    }
}

#[test]
fn cancelling_drops_the_calls_in_flight() {
    let (hang, events) = hanging();
    let mut interpreter = with_tool("hang", hang);
    let canceller = interpreter.canceller();
    let watcher = thread::spawn(move || (events.recv(), canceller.cancel(), events.recv_timeout(PATIENCE)).2);
    let run = interpreter.execute("try: hang()\nexcept BaseException: print('no')");
    assert_eq!((run.outcome.unwrap_err().kind, run.stdout), (ErrorKind::Cancelled, String::new()));
    assert_eq!(watcher.join().unwrap(), Ok("dropped"));
}

#[test]
fn a_call_times_out() {
    let (hang, events) = hanging();
    let mut interpreter = with_tool("hang", hang.timeout(Duration::from_millis(10)));
    let run = interpreter.execute("try: hang()\nexcept TimeoutError as e: print(e)");
    assert_eq!(run.stdout, "the tool did not answer within 0.01 seconds\n");
    assert_eq!([(); 2].map(|()| events.recv_timeout(PATIENCE)), [Ok("started"), Ok("dropped")]);
}

#[test]
fn async_hooks_are_polled_where_async_tools_are() {
    let caller = thread::current().id();
    let mut interpreter = with_tool("pay", Tool::new(&["n"], |given| given.get::<i64>("n")).requires_approval());
    interpreter.set_async_approver(move |call| async move {
        match call.arguments.get("n") {
            _ if thread::current().id() != caller => Decision::Answer(0.into()),
            Ok(1) => Decision::Approve,
            Ok(2) => Decision::refuse("too much"),
            _ => panic!("the approver's own bug"),
        }
    });
    interpreter.set_async_tool_result_guard(|call, value| async move { Ok(vec![call.name.into(), value].into()) });
    let source = "for n in 1, 2, 3:\n    try: print(pay(n))\n    except Exception as e: print(type(e).__name__)";
    let run = drive(interpreter.execute_async(source, RunOptions::default()), || false).unwrap();
    assert_eq!(run.stdout, "['pay', 1]\nPermissionError\nRuntimeError\n");
    assert_eq!(interpreter.execute("print(pay(1))").stdout, "['pay', 0]\n");
}

#[test]
fn a_run_that_is_stopped_while_an_async_approver_thinks_calls_no_tool() {
    let (pay, events) = hanging();
    let mut interpreter = with_tool("pay", pay.requires_approval());
    let canceller = interpreter.canceller();
    interpreter.set_async_approver(move |_| {
        canceller.cancel();
        std::future::pending()
    });
    assert_eq!(interpreter.execute("pay()").outcome.unwrap_err().kind, ErrorKind::Cancelled);
    assert!(events.try_recv().is_err());
}

#[test]
fn calls_fail_once_all_threads_are_stuck_and_work_again_when_one_is_free() {
    let (calls, gate) = (Arc::new(AtomicUsize::new(0)), Arc::new(std::sync::RwLock::new(())));
    let (counted, passed) = (calls.clone(), gate.clone());
    let hang = Tool::new(&[], move |_| {
        counted.fetch_add(1, Ordering::SeqCst);
        drop(passed.read());
        Ok(Value::None)
    });
    let mut interpreter = with_tool("hang", hang.timeout(Duration::from_millis(2)));
    interpreter.add_tool("aside", Tool::new(&[], |_| Ok(1)).timeout(PATIENCE)).unwrap();
    interpreter.add_tool("awaited", Tool::from_async(&[], |_| async { Ok(2) })).unwrap();

    let closed = gate.write().unwrap();
    let script =
        "names = []\nfor _ in range(50):\n try: hang()\n except Exception as e: names.append(type(e).__name__)";
    assert!(interpreter.execute(script).outcome.is_ok());
    let counts = interpreter.execute("names == ['TimeoutError'] * 3 + ['RuntimeError'] * 47");
    assert_eq!(counts.outcome, Ok(true.into()));
    let error = interpreter.execute("aside()").outcome.unwrap_err();
    assert!(error.message.contains("stuck") && error.message.contains("max_concurrent_tools is 3"), "{error}");
    assert_eq!(interpreter.execute("awaited()").outcome, Ok(2.into()));
    assert!(calls.load(Ordering::SeqCst) <= 3);

    drop(closed);
    let deadline = std::time::Instant::now() + PATIENCE;
    while interpreter.execute("aside()").outcome != Ok(1.into()) {
        assert!(std::time::Instant::now() < deadline);
    }
}

#[test]
fn a_call_waits_for_one_that_is_only_a_little_late() {
    let late = Tool::new(&[], |_| {
        thread::sleep(Duration::from_millis(50));
        Ok(Value::None)
    });
    let mut interpreter = with_tool("late", late.timeout(Duration::from_millis(1)));
    interpreter.add_tool("quick", Tool::new(&[], |_| Ok(1)).timeout(PATIENCE)).unwrap();
    let script = "for _ in range(3):\n try: late()\n except TimeoutError: pass\nquick()";
    assert_eq!(interpreter.execute(script).outcome, Ok(1.into()));
}

#[test]
fn the_record_of_calls_counts_what_the_copies_take() {
    let mut config = Config::default();
    config.max_memory_bytes = 1 << 20;
    let mut interpreter = Interpreter::new(config);
    interpreter.add_tool("sink", Tool::new(&["rows"], |_| Ok(Value::None))).unwrap();
    let calls = interpreter.execute("rows = [[1]] * 1000\nfor _ in range(100): sink(rows)").tool_calls;
    let kept = calls.iter().filter(|call| call.arguments.is_some()).count();
    assert_eq!(calls.len(), 100);
    assert!(kept > 0 && kept * 1000 * 2 * size_of::<Value>() < 1 << 20, "{kept}");
}
