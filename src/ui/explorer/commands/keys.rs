//! Which keys the commands have: the usual ones, changed by a preset, and then by the user.

use std::sync::Arc;

use egui::{Context, Id};

use super::table::{Command, commands};
use crate::ui::bindings::Chord;
use crate::ui::explorer::action::{Action, EditAction, RunAction};
use crate::ui::settings::{self, Settings};

/// The keys of another program, as the ids of commands and their keys. Other commands keep theirs, if those are free.
pub(super) struct Preset {
    pub(super) name: &'static str,
    keys: &'static [(&'static str, &'static str)],
}

pub(super) const PRESETS: [Preset; 3] = [
    Preset { name: "Hashland", keys: &[] },
    Preset {
        name: "Golly",
        keys: &[
            ("run", "Enter"),
            ("step.generation", "Space"),
            ("step", "Tab"),
            ("speed.accelerate", "U"),
            ("fit.always", "T"),
            ("rule", "R"),
            ("random.choose", "Shift+R"),
            ("undo", "Z Ctrl+Z"),
            ("redo", "Shift+Z Ctrl+Shift+Z"),
            ("select.all", "A Ctrl+A"),
            ("cancel", "Esc K Ctrl+K"),
            ("paste", "V Ctrl+V"),
            ("paste.mode", "Shift+M"),
            ("bookmark", "Ctrl+Shift+M"),
            ("file.comments", "I"),
            ("identify", "Shift+I"),
            ("help", "H ?"),
            ("tool.draw", "F2"),
            ("state.pick", "F3"),
            ("tool.select", "F4"),
            ("tool.hand", "F5"),
            ("find.next", "Ctrl+Shift+N"),
        ],
    },
    Preset {
        name: "LifeViewer",
        keys: &[
            ("run", "Enter"),
            ("step.generation", "Space"),
            ("step", "Tab"),
            ("back.generation", "B"),
            ("back", "Shift+Tab"),
            ("reset", "R"),
            ("random.choose", "Shift+R"),
            ("generation.go", "Shift+N G"),
            ("fit.always", "Shift+F"),
            ("fit.selection", "Ctrl+F"),
            ("find", "Alt+F"),
            ("grid-lines", "X"),
            ("flip.x", "Alt+X"),
            ("flip.y", "Alt+Y"),
            ("chart", "Y"),
            ("theme", "C"),
            ("help", "H ?"),
            ("identify", "F6"),
            ("rule", "Alt+R"),
            ("bookmark.next", "J"),
            ("cancel", "Esc Ctrl+K"),
            ("tool.draw", "F2"),
            ("state.pick", "F3"),
            ("tool.select", "F4"),
            ("tool.hand", "F5"),
            ("find.next", "Ctrl+Shift+N"),
        ],
    },
];

/// Holding down a key of these does not repeat them.
const NOT_REPEATED: [Action; 3] = [
    Action::Run(RunAction::RunOrPause),
    Action::Edit(EditAction::Cancel),
    Action::Edit(EditAction::ClearInside),
];

/// Each command with its keys. No key has two commands.
pub(super) struct Keys(Vec<(&'static Command, Vec<Chord>)>);

impl Keys {
    pub(super) fn new(settings: &Settings) -> Self {
        let mut keys = Self(commands().map(|command| (command, Vec::new())).collect());
        let preset = PRESETS
            .iter()
            .find(|preset| preset.name == settings.key_preset)
            .map_or(&[][..], |preset| preset.keys);
        for (id, chords) in commands().map(|command| (command.id, command.keys)).chain(preset.iter().copied())
        {
            keys.assign(id, chords.split_whitespace());
        }
        for (id, chords) in &settings.keys {
            keys.assign(id, chords.iter().map(String::as_str));
        }
        keys
    }

    /// The keys of the present settings.
    pub(super) fn get(context: &Context) -> Arc<Self> {
        let (id, settings) = (Id::new("explorer keys"), settings::get(context));
        match context.data(|data| data.get_temp::<(Arc<Settings>, Arc<Self>)>(id)) {
            Some((made_for, keys)) if Arc::ptr_eq(&made_for, &settings) => keys,
            _ => {
                let keys = Arc::new(Self::new(&settings));
                context.data_mut(|data| data.insert_temp(id, (settings, Arc::clone(&keys))));
                keys
            }
        }
    }

    /// Gives a command these keys, and takes them from any other. Unknown commands and keys are passed over, since a
    /// later release may have written them.
    fn assign<'a>(&mut self, id: &str, chords: impl Iterator<Item = &'a str>) {
        let Some(index) = self.0.iter().position(|(command, _)| command.id == id) else { return };
        let chords: Vec<Chord> = chords.filter_map(Chord::parse).collect();
        self.0.iter_mut().for_each(|(_, own)| own.retain(|chord| !chords.contains(chord)));
        self.0[index].1 = chords;
    }

    pub(super) fn of(&self, action: Action) -> &[Chord] {
        self.0.iter().find(|(command, _)| command.action == action).map_or(&[], |(_, chords)| chords)
    }

    pub(super) fn command_of(&self, chord: Chord) -> Option<&'static Command> {
        self.0.iter().find(|(_, chords)| chords.contains(&chord)).map(|&(command, _)| command)
    }

    pub(super) fn bound(&self) -> Vec<(Chord, Action)> {
        let pairs =
            self.0.iter().flat_map(|(command, chords)| chords.iter().map(|&chord| (chord, command.action)));
        let limited = |(chord, action)| match chord {
            Chord::Held(key) if NOT_REPEATED.contains(&action) => (Chord::Once(key), action),
            _ => (chord, action),
        };
        pairs.map(limited).collect()
    }
}

/// Makes a chord a command's only key, or leaves the command without any.
pub(super) fn rebind(settings: &mut Settings, command: &Command, chord: Option<Chord>) {
    for chords in settings.keys.values_mut() {
        chords.retain(|text| Chord::parse(text) != chord);
    }
    settings.keys.insert(command.id.into(), chord.iter().map(Chord::to_string).collect());
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::ui::explorer::action::FilesAction;

    fn with_preset(preset: &Preset) -> Keys {
        Keys::new(&Settings { key_preset: preset.name.into(), ..Settings::default() })
    }

    #[test]
    fn every_key_that_a_table_names_reaches_its_command() {
        let usual: Vec<_> = commands().map(|command| (command.id, command.keys)).collect();
        assert_eq!(usual.iter().map(|(id, _)| id).collect::<HashSet<_>>().len(), usual.len());
        for (preset, table) in PRESETS.iter().zip([&usual, PRESETS[1].keys, PRESETS[2].keys]) {
            let keys = with_preset(preset);
            for (id, text) in
                table.iter().flat_map(|(id, keys)| keys.split_whitespace().map(move |key| (id, key)))
            {
                assert_eq!(
                    Chord::parse(text).and_then(|chord| keys.command_of(chord)).map(|command| command.id),
                    Some(*id),
                    "{text}"
                );
            }
            assert!(!keys.of(Action::Palette).is_empty());
        }
    }

    #[test]
    fn no_key_by_itself_replaces_the_board() {
        let replacing =
            [Action::Run(RunAction::Random), Action::Run(RunAction::Clear), Action::Files(FilesAction::New)];
        for keys in PRESETS.iter().map(with_preset) {
            assert!(
                replacing
                    .iter()
                    .flat_map(|&action| keys.of(action))
                    .all(|chord| matches!(chord, Chord::Command(_)))
            );
        }
    }

    #[test]
    fn the_latest_choice_of_a_key_wins() {
        let mut settings = Settings::default();
        settings.keys.insert("of a later release".into(), vec!["F".into()]);
        for id in ["zoom.in", "chart"] {
            rebind(
                &mut settings,
                commands().find(|command| command.id == id).unwrap(),
                Some(Chord::Char('n')),
            );
        }
        let keys = Keys::new(&settings);
        let owner = |character| keys.command_of(Chord::Char(character)).map(|command| command.id);
        assert_eq!(['n', 'q', 'f'].map(owner), [Some("chart"), None, Some("fit")]);
    }

    #[test]
    fn the_manual_lists_every_command_with_its_id_and_keys() {
        let manual = include_str!("../../../../docs/reference/keys.md");
        let presets = PRESETS.each_ref().map(with_preset);
        for command in commands() {
            let listed = presets.each_ref().map(|keys| {
                keys.of(command.action)
                    .iter()
                    .map(|chord| format!("`{chord}`").replace("Cmd", "Ctrl"))
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            let changed = |preset: usize| match &*listed[preset] {
                keys if keys == listed[0] => "",
                "" => "none",
                keys => keys,
            };
            let row = format!(
                "| {} | {} | {} | {} | `{}` |",
                command.label.trim_end_matches('…'),
                listed[0],
                changed(1),
                changed(2),
                command.id
            );
            assert!(manual.contains(&row), "the manual lacks the row\n{row}");
        }
    }
}
