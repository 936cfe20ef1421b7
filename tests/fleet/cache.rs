//! Redis as the second tier of the result cache.

use serde_json::Value;

use crate::client::Server;
use crate::programs::{Redis, signal, wait_until};

fn search(replica: &Server, moves: &str) -> Value {
    replica.get(&format!("/v1/bestmove?depth=6&moves={moves}")).ok()
}

fn source(replica: &Server, query: &str) -> Value {
    replica.get(&format!("/v1/bestmove?{query}")).ok()["source"].take()
}

#[test]
#[ignore = "needs redis-server"]
fn one_replicas_search_is_the_others_hit_and_outlives_a_restart() {
    let redis = Redis::start();
    let (first, second) = (redis.replica(), redis.replica());
    let mut searched = search(&first, "e4,e5,Nf3,Nc6");
    assert_eq!(searched["source"], "search");
    wait_until("the result is stored", || {
        redis.count(concat!("autochess:", env!("CARGO_PKG_VERSION"), ":*")) == 1
    });

    searched["source"] = "cache".into();
    assert_eq!(search(&second, "e4,e5,Nf3,Nc6"), searched);
    drop((first, second));
    assert_eq!(search(&redis.replica(), "e4,e5,Nf3,Nc6"), searched);
}

#[test]
#[ignore = "needs redis-server"]
fn a_stored_result_answers_only_the_same_question() {
    let redis = Redis::start();
    assert_eq!(source(&redis.replica(), "depth=6&moves=d4,d5,Nf3"), "search");
    wait_until("the result is stored", || redis.count("*") == 1);
    for (query, expected) in [
        ("depth=4&moves=Nf3,d5,d4", "cache"),
        ("depth=6&moves=d4,d5,Nf3&fresh=true", "search"),
        ("depth=6&moves=d4,d5,Nf3&level=2", "search"),
        ("depth=6&moves=d4,d5,Nf3&rules=autochess", "search"),
        ("depth=6&moves=d4,d5,Nf3&searchmoves=a6", "search"),
        ("depth=6&moves=d4,d5,Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1,Ng8,Nf3", "search"),
        ("depth=6&moves=d4,d5,Nf3&multipv=2", "search"),
        ("depth=7&moves=d4,d5,Nf3", "search"),
    ] {
        assert_eq!(source(&redis.replica(), query), expected, "{query}");
    }
}

#[test]
#[ignore = "needs redis-server"]
fn a_damaged_value_gives_a_plain_search_that_replaces_it() {
    let redis = Redis::start();
    let honest = search(&redis.replica(), "e4")["move"].take();
    wait_until("the result is stored", || redis.count("*") == 1);
    redis.eval("redis.call('SET', 'name', redis.call('RANDOMKEY')) return 1");
    search(&redis.replica(), "d4");
    wait_until("the other result is stored", || redis.count("autochess:*") == 2);

    let prelude = "local key = redis.call('GET', 'name'); local value = redis.call('GET', key); \
        local keys = redis.call('KEYS', 'autochess:*'); local other = keys[1] == key and keys[2] or keys[1];";
    for damage in [
        "redis.call('SET', key, '')",
        r"redis.call('SET', key, '\255\0 not a result')",
        "redis.call('SET', key, value:sub(1, -2))",
        "redis.call('SET', key, (value:gsub('6', '9')))",
        "redis.call('SET', key, string.rep('[', 5000000))",
        "redis.call('SET', key, redis.call('GET', other))",
        "redis.call('DEL', key); redis.call('LPUSH', key, value)",
    ] {
        redis.eval(&format!("{prelude} {damage} return 1"));
        let replica = redis.replica();
        let answer = search(&replica, "e4");
        assert!(answer["source"] == "search" && answer["move"] == honest, "{damage}: {answer}");
        assert_eq!(search(&redis.replica(), "e4")["source"], "cache", "{damage}");
    }
}

/// Searches new positions until one of them reaches Redis.
fn assert_reconnects(replica: &Server, redis: &Redis) {
    let (before, mut tries) = (redis.count("*"), 0);
    wait_until("the replica uses Redis again", || {
        tries += 1;
        let (moves, nodes) = (["a3", "a4", "h3", "h4"][tries % 4], 100 * tries);
        replica.get(&format!("/v1/bestmove?moves={moves}&nodes={nodes}")).ok();
        redis.count("*") > before
    });
}

#[test]
#[ignore = "needs redis-server"]
fn a_redis_that_hangs_gives_plain_searches_until_it_is_back() {
    let redis = Redis::start();
    let connected = redis.replica_with(&[]);
    signal(&redis.process, "STOP");
    for replica in [&connected, &redis.replica_with(&[])] {
        for moves in ["e4", "d4", "c4"] {
            assert_eq!(search(replica, moves)["source"], "search");
        }
        assert_eq!(search(replica, "e4")["source"], "cache");
        assert_eq!(replica.get("/readyz").status, 200);
    }
    signal(&redis.process, "CONT");
    assert_reconnects(&connected, &redis);
}

#[test]
#[ignore = "needs redis-server"]
fn a_redis_that_is_down_gives_plain_searches_until_it_is_back() {
    let mut redis = Redis::start();
    let connected = redis.replica();
    redis.stop();
    let never_connected = redis.replica();
    for replica in [&connected, &never_connected] {
        assert_eq!(search(replica, "e4")["source"], "search");
        assert_eq!(replica.get("/readyz").status, 200);
    }
    assert_reconnects(&never_connected, &Redis::on(redis.port));
}
