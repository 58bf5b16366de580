//! Reads lines of an encoding's label and some bytes in hexadecimal. Prints for each the codes that they decode to.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::read_to_string(std::io::stdin())?.lines() {
        let (label, digits) = line.split_once(' ').ok_or("expected a label and bytes")?;
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).ok_or("unknown label")?;
        let bytes = &u32::from_str_radix(digits, 16)?.to_be_bytes()[4 - digits.len() / 2..];
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes).unwrap_or_default();
        println!("{}", text.chars().map(|it| u32::from(it).to_string()).collect::<Vec<_>>().join(" "));
    }
    Ok(())
}
