//! Tables of what a screen can do. One table drives its keys, its buttons' tooltips and its help.

mod chord;

use egui::{Context, Event};

pub(super) use chord::Chord;

/// An action, what it is called, and its keys.
pub(super) struct Binding<Action: 'static> {
    pub(super) action: Action,
    pub(super) label: &'static str,
    pub(super) chords: &'static [Chord],
}

pub(super) const fn bind<Action>(
    action: Action,
    label: &'static str,
    chords: &'static [Chord],
) -> Binding<Action> {
    Binding { action, label, chords }
}

/// Bindings under a heading.
pub(super) struct Group<Action: 'static> {
    pub(super) title: &'static str,
    pub(super) bindings: &'static [Binding<Action>],
    /// What the mouse does, as (effect, gesture), for the help.
    pub(super) gestures: &'static [(&'static str, &'static str)],
}

/// Whether keys go to the screen, and not to a widget or a modal.
pub(super) fn are_live(context: &Context) -> bool {
    !context.wants_keyboard_input() && context.memory(egui::Memory::top_modal_layer).is_none()
}

/// All the key bindings of a screen.
pub(super) struct Keymap<Action: 'static>(pub(super) &'static [Group<Action>]);

impl<Action: Copy + PartialEq> Keymap<Action> {
    pub(super) fn bindings(&self) -> impl Iterator<Item = &'static Binding<Action>> + use<Action> {
        self.0.iter().flat_map(|group| group.bindings)
    }

    pub(super) fn binding(&self, action: Action) -> Option<&'static Binding<Action>> {
        self.bindings().find(|binding| binding.action == action)
    }

    pub(super) fn take_pressed(&self, context: &Context) -> Vec<Action> {
        let bound =
            self.bindings().flat_map(|binding| binding.chords.iter().map(|&chord| (chord, binding.action)));
        take_pressed(context, &bound.collect::<Vec<_>>())
    }
}

/// Takes this frame's bound key presses, in order, if they [`are_live`].
pub(super) fn take_pressed<Action: Copy>(context: &Context, bound: &[(Chord, Action)]) -> Vec<Action> {
    let action_for =
        |event: &Event| bound.iter().find(|(chord, _)| chord.matches(event)).map(|&(_, action)| action);
    let mut actions = Vec::new();
    if are_live(context) {
        context.input_mut(|input| {
            drop_echoed_text(bound.iter().map(|&(chord, _)| chord), &mut input.events);
            actions.extend(input.events.iter().filter_map(action_for));
            input.events.retain(|event| action_for(event).is_none());
        });
    }
    actions
}

/// A letter with Shift or Alt arrives twice, as a key and as text. This drops only the text nearest to the key,
/// because a slow frame may also hold the same letter by itself.
fn drop_echoed_text(chords: impl Iterator<Item = Chord>, events: &mut Vec<Event>) {
    let mut echoes = Vec::new();
    for chord in chords {
        let (Chord::Shift(key) | Chord::Alt(key)) = chord else { continue };
        let is_letter =
            |event: &Event| matches!(event, Event::Text(text) if text.eq_ignore_ascii_case(key.name()));
        for press in (0..events.len()).filter(|&at| chord.matches(&events[at])) {
            let texts = (0..events.len()).filter(|at| is_letter(&events[*at]) && !echoes.contains(at));
            let nearest = texts.min_by_key(|at| at.abs_diff(press));
            echoes.extend(nearest);
        }
    }
    let mut places = 0..;
    events.retain(|_| places.next().is_some_and(|at| !echoes.contains(&at)));
}

#[cfg(test)]
mod tests {
    use egui::{Key, Modifiers};

    use super::chord::tests::press;
    use super::*;

    #[test]
    fn a_letter_with_and_without_shift_in_one_frame_does_both() {
        const KEYS: Keymap<i8> = Keymap(&[Group {
            title: "",
            bindings: &[
                Binding { action: 1, label: "", chords: &[Chord::Char('n')] },
                Binding { action: -1, label: "", chords: &[Chord::Shift(Key::N)] },
            ],
            gestures: &[],
        }]);
        let text = |letter: &str| Event::Text(letter.into());
        let events = vec![text("n"), text("n"), text("N"), press(Key::N, Modifiers::SHIFT, false)];
        let context = Context::default();
        context.begin_pass(egui::RawInput { events, ..Default::default() });
        assert_eq!(KEYS.take_pressed(&context), [1, 1, -1]);
    }
}
