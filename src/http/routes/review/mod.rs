//! `/v1/review`.

mod answer;

use std::pin::pin;
use std::time::Duration;

use actix_http::{Payload, Request};
use actix_web::HttpResponse;
use actix_web::http::header;
use futures_util::{Stream, StreamExt, TryStreamExt, future, stream};

use self::answer::{GameAnswer, ProgressAnswer, ReviewAnswer, ReviewEvent};
use crate::chess::notation::pgn::{PgnError, PgnGame};
use crate::http::endpoint::{Context, Input, Route, Spec};
use crate::http::json;
use crate::http::openapi::{self, Contents, Schemas};
use crate::http::problem::{Code, Problem};
use crate::http::request::params::{FEN, Kind, LISTING, MOVES, PGN, Param, RULES};
use crate::http::request::{self, Arguments, Subject, effort, subject};
use crate::http::response::{self, Keep, Media};
use crate::review::DEFAULT_NODES;
use crate::service::{Cost, Effort, Refusal, Reviewed, Service};

const GAMES: Param = Param {
    description: "One or many games. Without it, the game is `moves` from `fen` or `listing`.",
    example: "1. e4 e5 2. Qh5 Ke7 3. Qxe5#",
    ..PGN
};
const FORMAT: Param = Param {
    name: "format",
    kind: Kind::Choice(&["json", "pgn", "text"]),
    description: "`json` by default; `pgn` or `text` gives the games annotated.",
    example: "json",
};

type Games = Vec<Result<PgnGame, PgnError>>;

pub(super) struct ReviewGames;

impl Route for ReviewGames {
    const SPEC: Spec = Spec {
        name: "review",
        summary: "Review games",
        description: "A score for each move; inaccuracies, mistakes and blunders, with the better line; and each \
                      player's accuracy. The limits are for each position. With `Accept: application/x-ndjson`, \
                      each line is a `ReviewEvent`, sent when it is ready.",
        params: &[&[GAMES, FEN, LISTING, MOVES, RULES, FORMAT], effort::LIMITS],
        input: Input::Games,
        lasts: false,
        example: r#"{"pgn": "1. e4 e5 2. Qh5 Ke7 3. Qxe5#"}"#,
    };

    async fn respond(request: &Request, body: Payload, context: &Context) -> Result<HttpResponse, Problem> {
        let arguments = request::arguments(request, body, &Self::SPEC, context).await?;
        let as_pgn = arguments.choice(&FORMAT)?.is_some_and(|format| format != "json");
        let effort = effort::read(&arguments, Effort { nodes: Some(DEFAULT_NODES), ..Effort::UNLIMITED })?;
        let fresh = arguments.flag(&effort::FRESH)?;
        let service = context.service.begin_bulk()?;
        let games = read_games(arguments, service.review_pace(&effort), context).await?;

        let total = games.iter().flatten().map(positions).sum();
        let reviewed = service.clone().review(games, effort, fresh);
        let mut accepts =
            request.head().headers.get_all(header::ACCEPT).filter_map(|accept| accept.to_str().ok());
        if accepts.any(|accept| accept.to_ascii_lowercase().contains("ndjson")) {
            return Ok(response::streamed(request, Media::Ndjson, events(reviewed, total, as_pgn, service)));
        }
        let (media, body) = if as_pgn {
            (Media::Pgn, pgn(reviewed).await?)
        } else {
            (Media::Json, all_games(reviewed, &service).await?)
        };
        Ok(response::whole(request, media, body, Keep::Nobody))
    }

    fn contents(schemas: &mut Schemas) -> Contents {
        let (mut game, review) = answer::example(&openapi::example_subject(&Self::SPEC).game);
        let games = vec![GameAnswer::new(&game, &review, &crate::openings::Openings::embedded())];
        let event =
            ReviewEvent { progress: Some(ProgressAnswer { done: 0, total: 6 }), ..ReviewEvent::default() };
        review.annotate(&mut game);
        vec![
            (Media::Json, schemas.content(&ReviewAnswer { games })),
            (Media::Pgn, openapi::text(game.to_string())),
            (Media::Ndjson, schemas.lines(&event)),
        ]
    }
}

fn positions(game: &PgnGame) -> usize {
    game.game().moves().len() + 1
}

/// The games, if at least one can be read and at this `pace` they fit the server's limit.
async fn read_games(arguments: Arguments, pace: Duration, context: &Context) -> Result<Games, Problem> {
    let limits = context.limits;
    let most = (limits.review_time.as_nanos() / pace.as_nanos().max(1)) as usize;
    let cost = Cost::of_reading(arguments.bytes());
    let read = move |_: &_| {
        let pgn = arguments.text(&GAMES)?;
        let others = [FEN, LISTING, MOVES].iter().any(|param| arguments.has(param));
        let all: Box<dyn Iterator<Item = _>> = match &pgn {
            Some(pgn) if !others => Box::new(subject::games(pgn, subject::rules(&arguments)?, &limits)),
            None if !others => {
                return Err(Problem::invalid(&GAMES, "Send the games as the body, or as pgn."));
            }
            _ => {
                Box::new([Ok(PgnGame::new(&Subject::from_arguments(&arguments, &limits)?.game))].into_iter())
            }
        };
        let (mut games, mut total) = (Games::new(), 0);
        for game in all {
            total += game.as_ref().map_or(1, positions);
            if total > most {
                return Err(too_long(limits.review_time, most, games.len()));
            }
            games.push(game);
        }
        match games.first() {
            None => Err(subject::no_game()),
            Some(Err(first)) if games.iter().all(Result::is_err) => Err(first.into()),
            _ => Ok(games),
        }
    };
    context.service.run(cost, read).await?
}

fn too_long(limit: Duration, positions: usize, games_that_fit: usize) -> Problem {
    let fewer = match games_that_fit {
        0 => String::new(),
        games => format!("send fewer games at a time (the first {games} fit), "),
    };
    let detail = format!(
        "The review would take longer than this server's limit of {} s, which at this effort is {positions} \
         positions. To review them, {fewer}ask for a lower movetime, depth or nodes, or run 'autochess review'.",
        limit.as_secs()
    );
    Problem::new(Code::LimitExceeded, detail).about(GAMES.name)
}

async fn pgn(reviewed: impl Stream<Item = Result<Reviewed, Refusal>>) -> Result<Vec<u8>, Refusal> {
    let texts = reviewed.try_filter_map(|item| future::ok(annotated(item)));
    Ok(texts.try_collect::<Vec<_>>().await?.join("\n").into_bytes())
}

fn annotated(item: Reviewed) -> Option<String> {
    match item {
        Reviewed::Position => None,
        Reviewed::Game(mut game, review) => {
            review.annotate(&mut game);
            Some(game.to_string())
        }
        // Readers skip such a line, and a person sees why the game is missing.
        Reviewed::Unreadable(error) => {
            Some(format!("% {}\n", error.to_string().replace(char::is_control, " ")))
        }
    }
}

/// A [`ReviewAnswer`], written game by game, as that takes a fraction of the memory.
async fn all_games(
    reviewed: impl Stream<Item = Result<Reviewed, Refusal>>,
    service: &Service,
) -> Result<Vec<u8>, Refusal> {
    let (mut reviewed, mut json) = (pin!(reviewed), br#"{"games":["#.to_vec());
    while let Some(item) = reviewed.try_next().await? {
        if let Some(game) = GameAnswer::of(&item, service.openings()) {
            json::write(&game, &mut json);
            json.push(b',');
        }
    }
    json.pop();
    json.extend(b"]}");
    Ok(json)
}

fn events(
    reviewed: impl Stream<Item = Result<Reviewed, Refusal>>,
    total: usize,
    with_pgn: bool,
    service: Service,
) -> impl Stream<Item = Vec<u8>> {
    let progress =
        move |done| ReviewEvent { progress: Some(ProgressAnswer { done, total }), ..ReviewEvent::default() };
    let rest = reviewed.scan((0, false), move |(done, failed), item| {
        future::ready((!*failed).then(|| match item {
            Ok(Reviewed::Position) => {
                *done += 1;
                progress(*done)
            }
            Ok(item) => {
                let mut game = GameAnswer::of(&item, service.openings());
                if let Some(game) = game.as_mut().filter(|_| with_pgn) {
                    game.pgn = annotated(item);
                }
                ReviewEvent { game, ..ReviewEvent::default() }
            }
            Err(refusal) => {
                *failed = true;
                ReviewEvent { error: Some(*Problem::from(refusal).0), ..ReviewEvent::default() }
            }
        }))
    });
    stream::iter([progress(0)]).chain(rest).map(|event| json::line(&event))
}
