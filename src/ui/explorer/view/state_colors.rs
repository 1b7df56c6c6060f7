//! The box that sets a colour for each state of the rule.

use egui::{Context, ScrollArea, Ui};
use egui_phosphor::regular as icon;

use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{form, settings, theme};
use engine::life::{Rule, State};

/// Returns whether it stays open. Each change shows at once.
pub(super) fn show(context: &Context, rule: &Rule) -> bool {
    let key = theme::colors_key(context, rule);
    let mut resets = None;
    let is_open = widgets::modal(context, "Colours of the states", |ui| {
        widgets::set_width(ui, 340.0);
        form::note(ui, "They are kept for this rule and theme. All two-state rules share theirs.");
        let height = (context.screen_rect().height() - 240.0).clamp(80.0, 400.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for state in [State::DEAD].into_iter().chain(rule.family().states()) {
                ui.horizontal(|ui| row(ui, rule, state, &key));
            }
        });
        resets = widgets::choices(
            ui,
            &[("Done", Emphasis::Primary, false), ("Usual colours", Emphasis::Normal, true)],
        );
    });
    if resets == Some(true) {
        settings::update(context, |settings| _ = settings.state_colors.remove(&key));
    }
    is_open && resets != Some(false)
}

fn row(ui: &mut Ui, rule: &Rule, state: State, key: &str) {
    ui.set_min_width(ui.available_width());
    ui.spacing_mut().interact_size = egui::vec2(48.0, 26.0);
    let [mut color @ .., _] = theme::of_state(ui.ctx(), rule, state).to_array();
    if ui.color_edit_button_srgb(&mut color).changed() {
        settings::update(ui.ctx(), |settings| {
            _ = settings.state_colors.entry(key.into()).or_default().insert(state.number(), color)
        });
    }
    form::note(ui, &state.number().to_string());
    ui.label(if state == State::DEAD { "background".into() } else { rule.name_of(state) });
    let is_chosen = settings::get(ui.ctx())
        .state_colors
        .get(key)
        .is_some_and(|chosen| chosen.contains_key(&state.number()));
    if is_chosen
        && ui
            .add(Button::new(icon::ARROW_COUNTER_CLOCKWISE).compact())
            .on_hover_text("The usual colour")
            .clicked()
    {
        settings::update(ui.ctx(), |settings| {
            _ = settings.state_colors.entry(key.into()).or_default().remove(&state.number())
        });
    }
}
