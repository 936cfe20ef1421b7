//! Games that go on through nginx while the machines behind it stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;

use serde_json::{Value, json};

use crate::client::Server;
use crate::programs::{Redis, json_of, nginx, signal, wait_until};

const PLAYERS: u64 = 4;

/// Plays turns until `done`, and never sends a request twice. Each move is a hint that Redis would share.
fn play(proxy: &Server, mut seed: u64, turns: &AtomicUsize, done: &AtomicBool) {
    let new_game = |seed| json!({"level": 2, "computer": "black", "seed": seed});
    let (mut next, mut history) = (new_game(seed), Vec::new());
    while !done.load(SeqCst) {
        let hint = json_of(proxy.post_json("/v1/bestmove", &json!({"moves": history, "nodes": 2000})));
        next["move"] = hint["move"]["uci"].clone();
        let mut answer = json_of(proxy.post_json("/v1/play", &next));

        history.push(next["move"].take());
        history.extend(answer["reply"].get("uci").cloned());
        let theirs: Vec<Value> =
            answer["history"].as_array().unwrap().iter().map(|mv| mv["uci"].clone()).collect();
        assert_eq!(theirs, history);
        if answer["status"]["over"] == true {
            seed += PLAYERS;
            (next, history) = (new_game(seed), Vec::new());
        } else {
            assert_eq!(answer["turn"], "white");
            next = answer["next"].take();
        }
        turns.fetch_add(1, SeqCst);
    }
}

/// Ends the games when the test's own thread leaves, even by a panic.
struct Whistle<'a>(&'a AtomicBool);

impl Drop for Whistle<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

#[test]
#[ignore = "needs nginx and redis-server"]
fn no_game_loses_a_move_when_replicas_stop_and_then_redis() {
    let mut redis = Redis::start();
    let [mut drained, mut killed, last] = [(); 3].map(|()| redis.replica());
    let proxy = nginx(&[&drained.address, &killed.address, &last.address]);
    let (turns, done) = (AtomicUsize::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        let (proxy, turns, done, _whistle) = (&proxy, &turns, &done, Whistle(&done));
        let players: Vec<_> =
            (0..PLAYERS).map(|seed| scope.spawn(move || play(proxy, seed, turns, done))).collect();
        let play_on = || {
            let goal = turns.load(SeqCst) + 30;
            wait_until("more turns are played", || {
                assert!(!players.iter().any(|player| player.is_finished()), "a game lost a move");
                turns.load(SeqCst) >= goal
            });
        };
        play_on();
        assert!(redis.count("autochess:*") > 0);

        signal(&drained.process, "TERM");
        assert!(drained.process.wait().unwrap().success());
        play_on();
        killed.process.kill().unwrap();
        play_on();
        redis.stop();
        play_on();
    });
}
