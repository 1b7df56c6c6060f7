//! Tasks behave alike with threads and without.

use super::*;
use crate::time::Instant;

fn with_and_without_threads(test: impl Fn()) {
    test();
    without_threads(test);
}

#[test]
fn work_pauses_at_each_checkpoint_when_it_has_no_time() {
    let mut work = Work::new(async {
        for _ in 0..3 {
            checkpoint().await;
        }
        7
    });
    assert_eq!([(); 4].map(|()| work.run_for(Duration::ZERO)), [None, None, None, Some(7)]);
}

#[test]
fn a_task_that_waits_holds_nobody_up_and_gives_its_result_once() {
    with_and_without_threads(|| {
        let (release, gate) = unbounded::<u32>();
        let mut task = Task::spawn(async move || gate.recv_async().await.unwrap() * 2);
        assert_eq!((task.poll(Duration::from_millis(2)), task.is_running()), (None, true));
        detach(async move || {
            before(Instant::now() + Duration::from_millis(2), std::future::pending::<()>()).await;
            release.send(4).unwrap();
        });
        assert_eq!((task.poll(Duration::MAX), task.is_running()), (Some(8), false));
    });
}

#[test]
fn dropping_a_task_stops_it() {
    with_and_without_threads(|| {
        let (alive, watcher) = unbounded::<()>();
        let endless = Task::<()>::spawn(async move || {
            let _alive = alive;
            loop {
                checkpoint().await;
            }
        });
        drop(endless);
        assert_eq!(receive(&watcher, Duration::MAX), Err(RecvTimeoutError::Disconnected));
    });
}
