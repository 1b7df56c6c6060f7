//! How the window looks: two palettes, the fonts, and the egui style made from them.

use std::sync::LazyLock;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Id, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, vec2,
};

use super::settings;
use engine::life::{Family, Grid, Rule, State};
use explore::CellColors;
use explore::export::Look;

/// Every colour in the window.
pub(super) struct Palette {
    pub(super) board: Color32,
    /// Beyond the edge of a bounded grid.
    pub(super) outside: Color32,
    pub(super) grid: Color32,
    /// Every tenth grid line.
    pub(super) grid_major: Color32,
    pub(super) cells: CellColors,
    pub(super) panel: Color32,
    pub(super) border: Color32,
    pub(super) control: Color32,
    pub(super) control_hovered: Color32,
    pub(super) text: Color32,
    pub(super) text_muted: Color32,
    pub(super) accent: Color32,
    pub(super) on_accent: Color32,
    pub(super) error: Color32,
    /// Two colours for cells that are drawn over the board, which differ from its own cells and from the accent.
    pub(super) marks: [Color32; 2],
}

/// The name under which the settings keep the colours for a rule in the present theme.
pub(super) fn colors_key(context: &Context, rule: &Rule) -> String {
    let theme = if settings::get(context).dark_theme { "dark" } else { "light" };
    if matches!(rule.family(), Family::Plain | Family::Colors) && rule.rule_table().is_none() {
        format!("{theme} two states")
    } else {
        format!("{theme} {}", rule.clone().with_grid(Grid::Plane))
    }
}

/// The explorer's colours for the states of a rule, with those that the user has chosen.
pub(super) fn cells(context: &Context, rule: &Rule) -> CellColors {
    let settings = settings::get(context);
    let chosen = settings.state_colors.get(&colors_key(context, rule)).into_iter().flatten();
    palette(context)
        .cells
        .under(rule)
        .with_chosen(chosen.map(|(&state, &color)| (state.into(), color)).collect())
}

/// The explorer's colour for a cell in a state of a rule.
pub(super) fn of_state(context: &Context, rule: &Rule, state: State) -> Color32 {
    let cells = cells(context, rule);
    cells.rgb(state).or(cells.background()).map_or(palette(context).board, rgb)
}

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(super) const fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const DARK_LOOK: &Look = &Look::DARK;
const LIGHT_LOOK: &Look = &Look::LIGHT;

const DARK: Palette = Palette {
    board: rgb(DARK_LOOK.board),
    outside: rgb(DARK_LOOK.outside),
    grid: rgb(DARK_LOOK.lines.unwrap()),
    grid_major: hex(0x242A37),
    cells: CellColors::ON_DARK,
    panel: hex(0x13161D),
    border: hex(0x252A36),
    control: hex(0x1E232D),
    control_hovered: hex(0x2B3240),
    text: hex(0xE3E7EE),
    text_muted: hex(0x8F99AB),
    accent: hex(0x6FD6B5),
    on_accent: hex(0x07211A),
    error: hex(0xFF9580),
    marks: [hex(0xFFB84D), hex(0x5AA2FF)],
};

const LIGHT: Palette = Palette {
    board: rgb(LIGHT_LOOK.board),
    outside: rgb(LIGHT_LOOK.outside),
    grid: rgb(LIGHT_LOOK.lines.unwrap()),
    grid_major: hex(0xD9DCDC),
    cells: CellColors::ON_LIGHT,
    panel: hex(0xF4F5F3),
    border: hex(0xDADCDB),
    control: hex(0xE7E9E7),
    control_hovered: hex(0xD9DDDB),
    text: hex(0x161B26),
    text_muted: hex(0x565F6D),
    accent: hex(0x0B7A5E),
    on_accent: hex(0xFFFFFF),
    error: hex(0xB42318),
    marks: [hex(0xD97400), hex(0x1F6FE0)],
};

/// The corners of controls.
pub(super) const RADIUS: CornerRadius = CornerRadius::same(6);

/// How many seconds a change of theme takes, and in how many steps.
const FADE: f32 = 0.3;
const STEPS: usize = 32;

/// The palette at each step from dark to light.
static BLENDS: LazyLock<[Palette; STEPS + 1]> =
    LazyLock::new(|| std::array::from_fn(|step| blend(step as f32 / STEPS as f32)));

fn blend(light: f32) -> Palette {
    let mix = |color: fn(&Palette) -> Color32| color(&DARK).lerp_to_gamma(color(&LIGHT), light);
    Palette {
        board: mix(|palette| palette.board),
        outside: mix(|palette| palette.outside),
        grid: mix(|palette| palette.grid),
        grid_major: mix(|palette| palette.grid_major),
        // Each new set of cell colours costs a new picture of the board, so they change only once.
        cells: if light < 0.5 { DARK.cells } else { LIGHT.cells },
        panel: mix(|palette| palette.panel),
        border: mix(|palette| palette.border),
        control: mix(|palette| palette.control),
        control_hovered: mix(|palette| palette.control_hovered),
        text: mix(|palette| palette.text),
        text_muted: mix(|palette| palette.text_muted),
        accent: mix(|palette| palette.accent),
        on_accent: mix(|palette| palette.on_accent),
        error: mix(|palette| palette.error),
        marks: [mix(|palette| palette.marks[0]), mix(|palette| palette.marks[1])],
    }
}

fn step(context: &Context) -> Option<usize> {
    context.data(|data| data.get_temp(Id::new("theme step")))
}

/// The palette in use, which is between the two while the theme changes.
pub(super) fn palette(context: &Context) -> &'static Palette {
    &BLENDS[step(context).unwrap_or(0)]
}

/// Changes from dark to light, or back.
pub(super) fn toggle(context: &Context) {
    settings::update(context, |settings| settings.dark_theme ^= true);
    context.request_repaint();
}

/// The icon of the theme that [`toggle`] leads to.
pub(super) fn other_icon(context: &Context) -> &'static str {
    if settings::get(context).dark_theme { egui_phosphor::regular::SUN } else { egui_phosphor::regular::MOON }
}

/// Moves the palette and the style towards the chosen theme. To be called as each frame begins.
pub(super) fn animate(context: &Context) {
    let (id, is_light) = (Id::new("theme"), !settings::get(context).dark_theme);
    let light =
        context.animate_bool_with_time_and_easing(id, is_light, FADE, egui::emath::easing::cubic_in_out);
    let now = (light * STEPS as f32).round() as usize;
    if step(context) != Some(now) {
        context.data_mut(|data| data.insert_temp(Id::new("theme step"), now));
        context.set_theme(if light < 0.5 { Theme::Dark } else { Theme::Light });
        context.style_mut(|style| apply(&BLENDS[now], style));
    }
}

/// The font for [`egui_phosphor::regular`].
pub(super) fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

/// The font for [`egui_phosphor::fill`].
pub(super) fn solid_icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("solid icons".into()))
}

/// Sets the fonts. [`animate`] sets the style.
pub(super) fn install(context: &Context) {
    context.set_fonts(fonts());
    // The scale follows the display, and + and - belong to the screens.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("text".into(), FontData::from_static(ttf_inter::REGULAR).into());
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "text".into());
    // Icons have families of their own, since Inter uses some of the same private code points.
    for (name, variant) in
        [("icons", egui_phosphor::Variant::Regular), ("solid icons", egui_phosphor::Variant::Fill)]
    {
        fonts.font_data.insert(name.into(), variant.font_data().into());
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.into(), "text".into()]);
    }
    fonts
}

fn apply(palette: &Palette, style: &mut Style) {
    use TextStyle::{Body, Button, Heading, Small};
    for (text, size) in [(Small, 11.5), (Body, 13.0), (Button, 13.0), (Heading, 17.0)] {
        style.text_styles.insert(text, FontId::proportional(size));
    }
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 5.0);
    style.spacing.menu_margin = Margin::same(8);
    style.spacing.tooltip_width = 320.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;

    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0_f32, palette.border);
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = border;
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = RADIUS;
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(40) };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.extreme_bg_color = palette.board;
    visuals.faint_bg_color = palette.control;
    visuals.hyperlink_color = palette.accent;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.accent.gamma_multiply(0.3);
    visuals.selection.stroke = Stroke::new(1.0_f32, palette.accent);
    // A blinking cursor would keep a paused window awake.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette.panel),
        (&mut widgets.inactive, palette.control),
        (&mut widgets.hovered, palette.control_hovered),
        (&mut widgets.active, palette.control_hovered),
        (&mut widgets.open, palette.control),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke.color = palette.text;
        widget.corner_radius = RADIUS;
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = border;
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of the Web Content Accessibility Guidelines.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] =
            [a, b].map(egui::Rgba::from).map(|c| 0.2126 * c.r() + 0.7152 * c.g() + 0.0722 * c.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn a_change_of_theme_passes_through_shades_between_and_then_rests() {
        let context = Context::default();
        let mut boards = Vec::new();
        for frame in 0..40 {
            let input = egui::RawInput { time: Some(f64::from(frame) / 60.0), ..Default::default() };
            let _ = context.run(input, animate);
            boards.push(palette(&context).board);
            if frame == 0 {
                toggle(&context);
            }
        }
        boards.dedup();
        assert!(boards.len() > 8 && !context.has_requested_repaint());
        assert_eq!((boards[0], boards[boards.len() - 1]), (DARK.board, LIGHT.board));
        assert_eq!(context.style().visuals.panel_fill, LIGHT.panel);
    }

    #[test]
    fn text_has_enough_contrast_in_both_palettes() {
        for palette in [&DARK, &LIGHT] {
            for text in [palette.text, palette.text_muted, palette.accent, palette.error] {
                assert!(contrast(text, palette.panel) >= 4.5, "{text:?}");
            }
            assert!(contrast(palette.on_accent, palette.accent) >= 4.5);
        }
    }
}
