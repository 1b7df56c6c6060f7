//! A state machine of the network, joined to its transport.

use std::time::Duration;

use game::PlayedTurn;
use net::{StateMachine, Time, Transport};
use platform::task::{self, Receiver, Sender, before, first_of};
use platform::time::Instant;

pub(crate) type Call<M> = Box<dyn FnOnce(&mut M) + Send>;

/// A state machine and its transport.
pub(crate) struct Endpoint<M> {
    pub machine: M,
    pub transport: Box<dyn Transport>,
    pub calls: (Sender<Call<M>>, Receiver<Call<M>>),
    /// When the machine wants to be polled again.
    pub due: Time,
}

impl<M: StateMachine> Endpoint<M> {
    pub fn new(mut machine: M, mut transport: Box<dyn Transport>) -> Self {
        transport.send(machine.take_outgoing());
        Self { machine, transport, calls: task::unbounded(), due: Time::ZERO }
    }

    /// Handles one call or network event, or returns when the machine is due to be polled.
    pub async fn receive(&mut self) {
        let deadline = Instant::now() + self.due.saturating_sub(self.transport.now());
        let call = async { self.calls.1.recv_async().await.map(Err) };
        let message = async { self.transport.incoming().recv_async().await.map(Ok) };
        match before(deadline, first_of(call, message)).await {
            Some(Ok(Ok((connection, incoming)))) => {
                self.machine.handle(self.transport.now(), connection, incoming)
            }
            Some(Ok(Err(call))) => call(&mut self.machine),
            Some(Err(_)) | None => {}
        }
        task::checkpoint().await;
    }

    /// Polls the machine, and sends what it has queued.
    pub fn poll(&mut self) {
        self.due = self.machine.poll(self.transport.now());
        self.transport.send(self.machine.take_outgoing());
    }

    pub fn finish_turn(&mut self, played: PlayedTurn) {
        self.machine.finish_turn(self.transport.now(), played);
        self.due = Time::ZERO;
    }

    /// Waits, up to a limit, for the other ends to read what is left and hang up.
    pub async fn close(mut self, limit: Duration) -> M {
        self.transport.send(self.machine.take_outgoing());
        let began = Instant::now();
        while !self.transport.is_idle() && began.elapsed() < limit {
            task::sleep(Duration::from_millis(5)).await;
        }
        self.machine
    }
}
