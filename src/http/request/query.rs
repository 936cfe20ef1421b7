//! Queries and forms. This takes one pass where `form_urlencoded` takes four, and reads Latin-1 too.

use std::borrow::Cow;

use serde_json::Value;

use super::encoding;

/// The names and values of `application/x-www-form-urlencoded` text.
pub(super) fn form_pairs(form: &str) -> impl Iterator<Item = (Cow<'_, str>, Value)> {
    form.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
        let equals = pair.bytes().position(|byte| byte == b'=');
        let (name, value) = equals.map_or((pair, ""), |index| (&pair[..index], &pair[index + 1..]));
        (decode(name), decode(value).into())
    })
}

fn decode(text: &str) -> Cow<'_, str> {
    let is_escape = |byte: &u8| matches!(byte, b'%' | b'+');
    let mut rest = text.as_bytes();
    let mut bytes = Vec::new();
    while let Some(plain) = rest.iter().position(is_escape) {
        let digit = |byte: u8| char::from(byte).to_digit(16);
        let (byte, length) = match rest[plain..] {
            [b'%', high, low, ..] => {
                digit(high).zip(digit(low)).map_or((b'%', 1), |(high, low)| ((16 * high + low) as u8, 3))
            }
            [b'%', ..] => (b'%', 1),
            _ => (b' ', 1),
        };
        bytes.reserve(rest.len());
        bytes.extend_from_slice(&rest[..plain]);
        bytes.push(byte);
        rest = &rest[plain + length..];
    }
    if bytes.is_empty() {
        return text.into();
    }
    bytes.extend_from_slice(rest);
    String::from_utf8(bytes).unwrap_or_else(|fault| encoding::narrow(fault.as_bytes()).into()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_are_read_as_the_standard_says() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..20_000 {
            let parts = ["%", "%2", "0", "F", "f", "g", "+", "&", "=", "é", "%C3%a9", "%26"];
            let form: String = (0..random.usize(..9)).map(|_| parts[random.usize(..parts.len())]).collect();
            let expected =
                form_urlencoded::parse(form.as_bytes()).map(|(name, value)| (name, Value::from(value)));
            // Where the escapes are not UTF-8, the standard gives up on them.
            let lossy =
                expected.clone().any(|pair| format!("{pair:?}").contains(char::REPLACEMENT_CHARACTER));
            assert!(lossy || form_pairs(&form).eq(expected), "{form}");
        }
        assert!(form_pairs("a=M%FCller+M%C3%BCller").eq([("a".into(), "Müller Müller".into())]));
    }
}
