//! The input's fields, carried into the output.

use celldance::Field;
use celldance::render::{Record, escaped};

/// The name under which a field goes out. One that a result's key has, or that would read back as
/// more than a field, becomes `input_NAME`.
pub fn name(field: &Field, fields: &[Field], is_key: impl Fn(&str) -> bool) -> Vec<u8> {
    let is_reserved = |name: &str| {
        is_key(name) || name.eq_ignore_ascii_case("rules") || name.eq_ignore_ascii_case("puzzle")
    };
    let is_taken = |name: &[u8]| {
        str::from_utf8(name).is_ok_and(is_reserved)
            || *name != *field.name && fields.iter().any(|other| *other.name == *name)
    };
    let mut name = field.name.to_vec();
    while is_taken(&name) {
        name.splice(..0, *b"input_");
    }
    name
}

/// Writes a line of JSON with the fields before the record's keys; or says why it cannot.
pub fn write_json(
    fields: &[Field],
    keys: &[&str],
    record: &Record,
    out: &mut Vec<u8>,
) -> Result<(), String> {
    let mut members = String::from("{");
    for field in fields {
        let name = name(field, fields, |name| keys.contains(&name) || record.get(name).is_some());
        let (Ok(name), Ok(value)) = (str::from_utf8(&name), str::from_utf8(&field.value)) else {
            let name = String::from_utf8_lossy(&field.name);
            return Err(format!(
                "'{name}' is not UTF-8, as JSON must be; save the file as UTF-8, or use --format csv"
            ));
        };
        let quoted = |text: &str| serde_json::to_string(text).expect("any text is a JSON string");
        let value = if field.is_json { value.replace(['\n', '\t'], " ") } else { quoted(value) };
        members.extend([&quoted(name), ":", &value, ","]);
    }
    out.extend(without_controls(members).bytes());
    out.extend(record.to_json()[1..].bytes());
    out.push(b'\n');
    Ok(())
}

/// JSON itself escapes only the controls below the space, but a terminal obeys the others too.
fn without_controls(json: String) -> String {
    if json.bytes().all(|byte| byte < 0x7f) {
        return json;
    }
    let spell = |c: char| match escaped(c.encode_utf8(&mut [0; 4])) {
        text if text.starts_with(c) => text,
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    json.chars().map(spell).collect()
}
