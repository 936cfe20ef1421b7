use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::*;

const MINUTE: Duration = Duration::from_secs(60);

fn start(threads: usize, queue: usize) -> Scheduler {
    Scheduler::start(Settings { threads, queue, longest_wait: MINUTE * 5, ..Settings::default() }).unwrap()
}

fn priority(lane: Lane) -> Priority {
    Priority { lane, cost: Cost::of(Duration::ZERO), bulk: None }
}

/// A job that never pauses. It holds its thread until the sender is dropped.
fn block(scheduler: &Scheduler, priority: Priority) -> (CancelOnDrop, Sender<()>) {
    let ((release, held), (begun, has_begun)) = (mpsc::channel(), mpsc::channel());
    let job = scheduler
        .submit(priority, None, move |_, _| begun.send(()).map_or((), |()| held.recv().unwrap_or_default()));
    has_begun.recv_timeout(MINUTE).unwrap();
    (job.unwrap(), release)
}

/// A job that pauses when asked to, and runs until it is cancelled.
fn endless(scheduler: &Scheduler, priority: Priority) -> CancelOnDrop {
    let (begun, has_begun) = mpsc::channel();
    let job = scheduler.submit(priority, None, move |_, control| {
        begun.send(()).unwrap();
        while !control.checkpoint() {
            thread::sleep(Duration::from_micros(200));
        }
    });
    has_begun.recv_timeout(MINUTE).unwrap();
    job.unwrap()
}

/// A job that tells when it has run.
fn signal(scheduler: &Scheduler, priority: Priority) -> Result<(CancelOnDrop, Receiver<()>), Refusal> {
    let (sender, receiver) = mpsc::channel();
    Ok((scheduler.submit(priority, None, move |_, _| sender.send(()).unwrap())?, receiver))
}

#[test]
fn no_more_jobs_run_at_once_than_there_are_cores() {
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    let scheduler = start(2, 100);
    let (sender, most_seen) = mpsc::channel();
    let lanes = [Lane::Analysis, Lane::Background, Lane::Bulk, Lane::Game].repeat(3);
    let submit = |&lane| {
        let sender = sender.clone();
        scheduler.submit(priority(lane), None, move |_, control| {
            let step = |_| {
                let running = RUNNING.fetch_add(1, SeqCst) + 1;
                thread::sleep(Duration::from_millis(1));
                RUNNING.fetch_sub(1, SeqCst);
                assert!(!control.checkpoint());
                running
            };
            sender.send((0..20).map(step).max()).unwrap();
        })
    };
    let jobs: Vec<_> = lanes.iter().map(submit).collect();
    assert_eq!(jobs.iter().map(|_| most_seen.recv_timeout(MINUTE).unwrap()).max(), Some(Some(2)));
}

#[test]
fn every_lane_gets_the_core_from_endless_jobs_in_the_others() {
    for lane in Lane::ALL {
        let scheduler = start(1, 1);
        let others = Lane::ALL.into_iter().filter(|&other| other != lane);
        let _others: Vec<_> = others.map(|other| endless(&scheduler, priority(other))).collect();
        let (_job, ran) = signal(&scheduler, priority(lane)).unwrap();
        assert_eq!(ran.recv_timeout(MINUTE), Ok(()), "{lane:?}");
    }
}

#[test]
fn only_a_brief_job_runs_beside_one_that_cannot_pause() {
    let scheduler = start(1, 1);
    let _picture = block(&scheduler, priority(Lane::Bulk));
    let (_turn, turn_ran) = signal(&scheduler, priority(Lane::Brief)).unwrap();
    let (_search, search_ran) = signal(&scheduler, priority(Lane::Game)).unwrap();
    assert_eq!(turn_ran.recv_timeout(MINUTE), Ok(()));
    assert!(search_ran.try_recv().is_err());
    assert_eq!(scheduler.load(Lane::Game).paused, 1);
}

#[test]
fn a_queued_part_of_a_batch_takes_the_lane_of_a_caller_who_joins_it() {
    let scheduler = start(1, 1);
    let part = Priority { bulk: Some(1), ..priority(Lane::Bulk) };
    let _earlier = endless(&scheduler, part);
    let (joined, ran) = signal(&scheduler, part).unwrap();
    joined.join(part).unwrap();
    assert_eq!(scheduler.load(Lane::Bulk).queued, 1);
    joined.join(priority(Lane::Game)).unwrap();
    assert_eq!(ran.recv_timeout(MINUTE), Ok(()));
}

#[test]
fn a_thread_outlives_a_job_that_panics() {
    let scheduler = start(1, 2);
    let _buggy = scheduler.submit(priority(Lane::Brief), None, |_, _| panic!("a buggy job")).unwrap();
    let (_next, ran) = signal(&scheduler, priority(Lane::Brief)).unwrap();
    assert_eq!(ran.recv_timeout(MINUTE), Ok(()));
}

#[test]
fn an_abandoned_job_gives_up_its_place_and_never_runs() {
    let scheduler = start(1, 1);
    let running = block(&scheduler, priority(Lane::Game));
    let without_a_thread = signal(&scheduler, priority(Lane::Game)).unwrap();
    let without_a_core = signal(&scheduler, priority(Lane::Bulk)).unwrap();
    assert!(matches!(signal(&scheduler, priority(Lane::Game)), Err(Refusal::Busy(_))));
    for (job, ran) in [without_a_thread, without_a_core] {
        drop(job);
        assert_eq!(ran.try_recv(), Err(mpsc::TryRecvError::Disconnected));
    }
    let (_wanted, ran) = signal(&scheduler, priority(Lane::Game)).unwrap();
    drop(running);
    assert_eq!(ran.recv_timeout(MINUTE), Ok(()));
}

#[test]
fn the_queue_is_full_when_the_wait_is_too_long() {
    let scheduler = start(1, 100);
    let slow = Priority { cost: Cost::of(MINUTE * 4), ..priority(Lane::Analysis) };
    let _running = block(&scheduler, slow);
    let _waiting = scheduler.submit(slow, None, |_, _| {}).unwrap();
    let Err(Refusal::Busy(retry_after)) = signal(&scheduler, priority(Lane::Analysis)) else {
        panic!("admitted")
    };
    assert!((MINUTE * 2..=MINUTE * 3).contains(&retry_after), "{retry_after:?}");
    assert!(scheduler.submit(Priority { bulk: Some(1), ..slow }, None, |_, _| {}).is_ok());
}

#[test]
fn a_cancelled_job_that_has_not_yet_left_its_thread_turns_nobody_away() {
    let scheduler = start(1, 100);
    let (job, release) =
        block(&scheduler, Priority { cost: Cost::of(MINUTE * 10), ..priority(Lane::Analysis) });
    assert!(matches!(signal(&scheduler, priority(Lane::Analysis)), Err(Refusal::Busy(_))));
    drop(job);
    let (_next, ran) = signal(&scheduler, priority(Lane::Analysis)).unwrap();
    drop(release);
    assert_eq!(ran.recv_timeout(MINUTE), Ok(()));
}

#[test]
fn a_pause_stops_the_clock_of_any_job() {
    const PAUSE: Duration = Duration::from_millis(30);
    for lane in [Lane::Bulk, Lane::Analysis] {
        let scheduler = start(1, 1);
        let (sender, behind) = mpsc::channel();
        let job = scheduler.submit(priority(lane), None, move |_, control| {
            sender.send(Duration::ZERO).unwrap();
            while !control.checkpoint() {
                thread::yield_now();
            }
            sender.send(std::time::Instant::now().saturating_duration_since(clock::unpaused_now())).unwrap();
        });
        behind.recv_timeout(MINUTE).unwrap();
        let game = block(&scheduler, priority(Lane::Game));
        thread::sleep(PAUSE);
        drop((game, job));
        assert!(behind.recv_timeout(MINUTE).unwrap() >= PAUSE / 2, "{lane:?}");
    }
}

#[test]
fn a_job_that_outruns_its_estimate_is_charged_for_it_and_leaves_its_lane() {
    let (scheduler, account) = (start(1, 1), Account::default());
    let _misjudged = scheduler
        .submit(priority(Lane::Brief), Some(account.clone()), |_, control| while !control.checkpoint() {});
    let (_next, ran) = signal(&scheduler, priority(Lane::Brief)).unwrap();
    assert_eq!(ran.recv_timeout(MINUTE), Ok(()));
    assert_eq!(scheduler.load(Lane::Background).working, 1);
    assert!(account.load(SeqCst) > 100_000_000);
}

#[test]
fn a_running_clock_is_refused_sooner_than_it_would_run_out() {
    let scheduler = start(1, 100);
    let _running = block(&scheduler, Priority { cost: Cost::of(MINUTE * 2), ..priority(Lane::Game) });
    let mut clocked = priority(Lane::Game);
    assert!(signal(&scheduler, clocked).is_ok());
    clocked.cost.patience = Some(MINUTE);
    assert!(matches!(signal(&scheduler, clocked), Err(Refusal::Busy(_))));
}
