//! Bytes as text.

use std::io::{self, BufRead, Read};

use autochess::encoding::{decode, decode_as, named, reader, reader_as};
use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254};

#[test]
fn the_text_does_not_depend_on_the_encoding_or_on_where_the_bytes_are_cut() {
    let text = format!("[White \"José\"] ½–½\r\n{}", "très élevé ".repeat(3000));
    let marked = format!("\u{feff}{text}");
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let encodings: [Vec<u8>; 7] = [
        text.clone().into(),
        marked.clone().into(),
        WINDOWS_1252.encode(&text).0.into(),
        wide(&text, u16::to_le_bytes),
        wide(&text, u16::to_be_bytes),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
    ];
    for bytes in encodings {
        assert_eq!(decode(&bytes), text);
        assert_eq!(io::read_to_string(reader(&bytes[..])).unwrap(), text);
        for cut in 2..30 {
            assert_eq!(io::read_to_string(reader(bytes[..cut].chain(&bytes[cut..]))).unwrap(), text);
        }
    }
}

#[test]
fn one_name_is_usually_enough_to_tell_the_code_page() {
    let western = ["Hübner", "Maróczy", "Þórhallsson", "Weiß", "à", "½-½", "“très” bien", "„Weiß“"];
    for (code_page, names) in [
        (WINDOWS_1252, &western[..]),
        (WINDOWS_1251, &["Таль", "Пётр", "Каспаров, Гарри", "Іванчук", "Чемпионат СССР"]),
        (WINDOWS_1250, &["Šťastný, Luboš", "Wojtaszek, Radosław", "Ljubojević"]),
        (WINDOWS_1253, &["Παπαϊωάννου, Ιωάννης"]),
        (WINDOWS_1254, &["Erdoğmuş, Yağız Kaan"]),
    ] {
        for tag in names.iter().map(|name| format!("[White \"{name}\"]")) {
            let bytes = code_page.encode(&tag).0;
            let decoded = decode_as(&bytes, None);
            assert_eq!((&*decoded.text, decoded.guess.is_some(), decoded.is_mixed), (&*tag, true, false));
        }
    }
}

#[test]
fn a_mark_comes_before_a_declared_encoding_and_that_before_a_guess() {
    for (bytes, label, text) in [
        (&b"\xdeanal"[..], "windows-1254", "Şanal"),
        ("é".as_bytes(), "latin1", "Ã©"),
        ("\u{feff}é".as_bytes(), "latin1", "é"),
        (b"\xff\xfe\xe9\x00", "koi8-r", "é"),
        (b"R\xe9ti", "utf-8", "Réti"),
    ] {
        assert_eq!(decode_as(bytes, named(label)).text, text);
        assert_eq!(io::read_to_string(reader_as(bytes, named(label))).unwrap(), text);
    }
}

#[test]
fn a_line_is_read_without_waiting_for_more() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    assert_eq!(reader(b"go\n".chain(Waiting)).lines().next().unwrap().unwrap(), "go");
}
