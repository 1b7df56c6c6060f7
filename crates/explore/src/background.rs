//! A thread for slow questions of which only the latest matters, such as rasters and statistics.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// Answers one question at a time on a thread of its own, which ends when this is dropped.
///
/// There is no queue: the caller asks again once it has the answer, so it never waits behind
/// questions that have gone stale.
pub struct Background<Question, Answer> {
    questions: Sender<Question>,
    answers: Receiver<Answer>,
    busy: bool,
}

impl<Question: Send + 'static, Answer: Send + 'static> Background<Question, Answer> {
    pub fn new(answer: impl FnMut(Question) -> Answer + Send + 'static) -> Self {
        let (questions, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        thread::spawn(move || inbox.into_iter().map(answer).all(|answer| outbox.send(answer).is_ok()));
        Self { questions, answers, busy: false }
    }

    /// Whether an answer is still to be collected.
    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// Asks, unless the last answer is still to be collected. Returns whether it did.
    pub fn ask(&mut self, question: Question) -> bool {
        let asked = !self.busy && self.questions.send(question).is_ok();
        self.busy |= asked;
        asked
    }

    /// The answer, if it is ready within `patience`.
    pub fn collect(&mut self, patience: Duration) -> Option<Answer> {
        if !self.busy {
            return None;
        }
        let answer = self.answers.recv_timeout(patience);
        self.busy = matches!(answer, Err(RecvTimeoutError::Timeout));
        answer.ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_answer_blocks_nobody_and_later_questions_are_not_queued() {
        let (release, gate) = mpsc::channel();
        let mut doubler = Background::new(move |number: u32| gate.recv().map(|()| number * 2));
        assert!(doubler.ask(1));
        assert_eq!(doubler.collect(Duration::ZERO), None);
        assert!(!doubler.ask(2));
        release.send(()).unwrap();
        assert_eq!(doubler.collect(Duration::MAX), Some(Ok(2)));
        assert!(!doubler.is_busy());
    }
}
