//! Gives a script a typed tool, and reads a typed result back: `cargo run --example embed`

use std::time::Duration;

use interpretthis::{Config, Interpreter, Tool, ToolError, Value};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
struct Order {
    customer: &'static str,
    cents: u32,
}

#[derive(Debug, Deserialize)]
struct Summary {
    best_customer: String,
    cents: u32,
}

const SCRIPT: &str = r#"
from collections import Counter

totals = Counter()
for order in list_orders(status="paid"):
    totals[order["customer"]] += order["cents"]
[(best_customer, cents)] = totals.most_common(1)
print(f"{len(totals)} customers have paid")
{"best_customer": best_customer, "cents": cents}
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut config = Config::default();
    config.max_execution_time = Some(Duration::from_secs(5));
    let mut interpreter = Interpreter::new(config);

    let list_orders = Tool::new(&["status"], |arguments| {
        if arguments.get::<String>("status")? != "paid" {
            return Err(ToolError::new("ValueError", "only paid orders can be listed"));
        }
        let orders = [("Ada", 1250), ("Grace", 900), ("Ada", 300)].map(|(customer, cents)| Order { customer, cents });
        Ok(Value::encode(orders.as_slice())?)
    });
    interpreter.add_tool("list_orders", list_orders)?;

    let run = interpreter.execute(SCRIPT);
    print!("{}", run.stdout);
    let Summary { best_customer, cents } = run.outcome?.decode()?;
    println!("{best_customer} has spent the most: {cents} cents");
    Ok(())
}
