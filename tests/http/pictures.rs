//! `/v1/board.svg`, `/v1/board.png` and `/v1/board.gif`.

use crate::client::Server;

#[test]
fn each_parameter_changes_the_picture() {
    let server = Server::start();
    let svg = |query: &str| {
        let response = server.get(&format!("/v1/board.svg?{query}"));
        assert_eq!(response.header("content-type"), Some("image/svg+xml"), "{}", response.body);
        response.body
    };
    let queries = ["", "orientation=black", "size=100", "last_move=e2e4", "arrows=e2e4", "arrows=e2e4,g1f3"];
    assert_eq!(queries.map(svg).iter().collect::<std::collections::BTreeSet<_>>().len(), queries.len());
    assert_eq!(svg("arrows=E2-E4 Nf3"), svg("arrows=e2e4,g1f3"));
    assert_eq!(
        svg("fen=4k3/8/8/8/8/8/8/4K2R w K -&moves=O-O"),
        svg("fen=4k3/8/8/8/8/8/8/5RK1 b - -&last_move=e1g1")
    );
}

#[test]
fn a_png_has_the_size_asked_for() {
    let response = Server::start().get("/v1/board.png?size=96");
    assert_eq!(response.header("content-type"), Some("image/png"));
    assert!(response.bytes.starts_with(b"\x89PNG"));
    assert_eq!(response.bytes[16..24], [0, 0, 0, 96, 0, 0, 0, 96]);
}

#[test]
fn a_picture_needs_only_a_placement() {
    let server = Server::start();
    let pieces = |query: &str| {
        server.get(&format!("/v1/board.svg?{query}")).body.matches("<use href=\"#white-").count()
    };
    let empty = pieces("fen=8/8/8/8/8/8/8/8");
    assert!(server.get("/v1/board.svg?fen=8/8/8/8/8/8/8/8&arrows=a1h8:red").body.contains("A chess diagram"));
    assert_eq!(pieces("fen=P7/8/8/8/2PP4/8/8/8"), empty + 3);
    assert_eq!(pieces("listing=WN36&arrows=36-19"), empty + 1);
    server.get("/v1/board.svg?fen=8/8/8/8/2PP4/8/8/8&moves=c5").problem(422, "illegal_position");
}

#[test]
fn an_arrow_may_have_one_of_four_colours() {
    let server = Server::start();
    let red = server.get("/v1/board.svg?arrows=e2e4:red").body;
    assert_ne!(red, server.get("/v1/board.svg?arrows=e2e4").body);
    assert_eq!(
        red,
        server.post("/v1/board.svg", r#"{"arrows": [{"from": "e2", "to": "e4", "color": "red"}]}"#).body
    );
    for arrow in ["e2e4:pink", "e2e4red"] {
        assert_eq!(
            server.get(&format!("/v1/board.svg?arrows={arrow}")).problem(400, "invalid_parameter")["param"],
            "arrows"
        );
    }
}

#[test]
fn highlights_and_a_badge_are_drawn_or_refused_by_name() {
    let server = Server::start();
    let svg = |query: &str| server.get(&format!("/v1/board.svg?moves=e4&{query}")).body;
    let queries =
        ["", "highlights=d5", "highlights=d5:red", "highlights=d5,d6", "badge=??", "badge=!!", "badge=d5:??"];
    assert_eq!(queries.map(svg).iter().collect::<std::collections::BTreeSet<_>>().len(), queries.len());
    assert_eq!(svg("badge=Blunder"), svg("badge=e4:??"));
    assert_eq!(svg("highlights=D5:Red&highlights=d6"), svg("highlights=d5:red d6"));
    for (query, param) in [
        ("highlights=e9", "highlights"),
        ("highlights=e4:pink", "highlights"),
        ("moves=e4&badge=superb", "badge"),
        ("badge=best", "badge"),
    ] {
        assert_eq!(
            server.get(&format!("/v1/board.png?{query}")).problem(400, "invalid_parameter")["param"],
            param
        );
    }
}

/// Each frame's delay, and the whole picture in RGBA once that frame is shown.
fn frames(gif: &[u8]) -> Vec<(u16, Vec<[u8; 4]>)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
    let show = |frame: gif::Frame| {
        for (index, pixel) in
            frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0)
        {
            let (down, across) = (index / usize::from(frame.width), index % usize::from(frame.width));
            screen[(usize::from(frame.top) + down) * width + usize::from(frame.left) + across] = *pixel;
        }
        (frame.delay, screen.clone())
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn each_frame_of_a_gif_is_the_picture_of_its_position() {
    let server = Server::start();
    let game = "pgn=1. e4 d5 2. exd5 Qxd5?! 3. Nc3 Qe5%2B&size=120&orientation=black";
    let animation =
        frames(&server.get(&format!("/v1/board.gif?{game}&from_ply=2&delay=250&arrows=f1e2")).bytes);
    assert_eq!(animation.iter().map(|(delay, _)| *delay).collect::<Vec<_>>(), [25, 25, 25, 25, 75]);
    for ((_, shown), marks) in
        animation.iter().zip(["ply=2", "ply=3", "ply=4&badge=?!", "ply=5", "arrows=f1e2"])
    {
        let png = server.get(&format!("/v1/board.png?{game}&{marks}")).bytes;
        let mut expected = vec![0; 3 * 120 * 120];
        png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap().next_frame(&mut expected).unwrap();
        let difference = |(shown, expected): (&[u8; 4], &[u8])| {
            (0..3).map(|channel| shown[channel].abs_diff(expected[channel])).max()
        };
        assert!(shown.iter().zip(expected.chunks(3)).filter_map(difference).max().unwrap() < 40, "{marks}");
    }
}

#[test]
fn a_gif_shows_the_names_beside_their_sides() {
    let server = Server::start();
    let lit_bars = |query: &str, name: &str| {
        let gif = server
            .post(&format!("/v1/board.gif?size=140&{query}"), format!("[White \"{name}\"] 1. e4"))
            .bytes;
        let (_, pixels) = &frames(&gif)[0];
        assert_eq!(pixels.len(), 140 * 160);
        [&pixels[..1400], &pixels[140 * 150..]].map(|bar| bar.iter().any(|pixel| pixel[0] > 128))
    };
    assert_eq!(lit_bars("", "Šťastný"), [false, true]);
    assert_eq!(lit_bars("orientation=black", "</svg> Карпов & 丁"), [true, false]);
}

#[test]
fn a_gif_past_its_limits_is_refused() {
    let server = Server::start();
    let moves = format!("moves={}", "Nf3,Nf6,Ng1,Ng8,".repeat(150));
    for (query, code, param) in [
        ("", "limit_exceeded", "to_ply"),
        ("to_ply=1&size=1025", "limit_exceeded", "size"),
        ("to_ply=601", "invalid_parameter", "to_ply"),
        ("from_ply=5&to_ply=4", "invalid_parameter", "from_ply"),
        ("ply=1&to_ply=2", "invalid_parameter", "to_ply"),
        ("delay=5", "invalid_parameter", "delay"),
    ] {
        assert_eq!(
            server.get(&format!("/v1/board.gif?{moves}&{query}")).problem(400, code)["param"],
            param,
            "{query}"
        );
    }
    assert_eq!(frames(&server.get(&format!("/v1/board.gif?{moves}&from_ply=598&size=64")).bytes).len(), 3);
}
