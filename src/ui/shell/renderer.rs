//! Draws the board with macroquad: its cells as textures, and its grid and overlays as meshes.
//!
//! A screen paints the board into a layer of its own. The renderer takes that layer before egui sees it, and egui
//! then draws the panels on top.

use std::sync::Arc;

use egui::epaint::{ClippedShape, Primitive};
use egui::{Color32, Context, Rect, TextureId};
use macroquad::camera::{Camera2D, set_camera, set_default_camera};
use macroquad::material::{
    Material, MaterialParams, gl_use_default_material, gl_use_material, load_material,
};
use macroquad::math::{Vec4, vec2, vec3};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PipelineParams, RenderingBackend, ShaderSource, window,
};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{FilterMode, Texture2D};

use crate::ui::board::{self, CellImage, PlacedCells};

/// The most corners of triangles that go to macroquad at once. It cuts off a mesh of 5,000.
const BATCH: usize = 3 * 1024;

/// macroquad's own shader has too little precision to find one pixel of a large texture.
const SHADER: ShaderSource<'_> = ShaderSource::Glsl {
    vertex: "#version 100
        attribute vec3 position;
        attribute vec2 texcoord;
        attribute vec4 color0;
        uniform mat4 Projection;
        varying vec2 place;
        varying vec4 tint;
        void main() {
            gl_Position = Projection * vec4(position, 1.0);
            place = texcoord;
            tint = color0 / 255.0;
        }",
    fragment: "#version 100
        precision highp float;
        uniform sampler2D Texture;
        varying vec2 place;
        varying vec4 tint;
        void main() {
            gl_FragColor = tint * texture2D(Texture, place);
        }",
};

/// Runs something that draws through macroquad's backend by itself.
#[expect(unsafe_code, reason = "macroquad lends its backend in no other way")]
pub(super) fn with_backend<T>(draw: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: macroquad checks that this is the main thread, and no caller uses macroquad inside `draw`.
    draw(unsafe { macroquad::window::get_internal_gl() }.quad_context)
}

pub(super) struct Renderer {
    /// Blends colours that are already multiplied by their opacity, as egui's are.
    material: Material,
    shapes: Vec<ClippedShape>,
    /// The pictures of cells in the order of their drawing, and what each now holds.
    cells: Vec<(Texture2D, Option<Arc<CellImage>>)>,
    /// A copy of egui's letters, for labels.
    font: Texture2D,
    is_font_stale: bool,
}

impl Renderer {
    /// Panics if the display's OpenGL will not do.
    pub(super) fn new() -> Self {
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline_params = PipelineParams { color_blend: Some(over), ..Default::default() };
        let material = load_material(SHADER, MaterialParams { pipeline_params, ..Default::default() });
        let material = material.expect("the board's shader compiles");
        Self { material, shapes: Vec::new(), cells: Vec::new(), font: new_texture(), is_font_stale: true }
    }

    /// Takes what this pass has painted on the board. Called at the end of the pass.
    pub(super) fn take_board(&mut self, context: &Context) {
        let layer = context.graphics_mut(|layers| std::mem::take(layers.entry(board::layer())));
        self.shapes = layer.all_entries().cloned().collect();
        // Looking for new letters takes them from egui, so they are handed back.
        if let Some(letters) = context.fonts(|fonts| fonts.font_image_delta()) {
            context.tex_manager().write().set(TextureId::default(), letters);
            self.is_font_stale = true;
        }
    }

    pub(super) fn draw(&mut self, context: &Context, background: Color32) {
        // Clearing is far cheaper than painting the background.
        macroquad::window::clear_background(background.to_array().into());
        let scale = context.pixels_per_point();
        let primitives = context.tessellate(std::mem::take(&mut self.shapes), scale);
        if std::mem::take(&mut self.is_font_stale) {
            let letters = context.fonts(|fonts| fonts.image());
            upload(&self.font, letters.size, &letters.srgba_pixels(None).collect::<Vec<_>>());
        }
        gl_use_material(&self.material);
        let mut pictures = 0;
        for clipped in primitives {
            set_camera(&camera_on(clipped.clip_rect, scale));
            match clipped.primitive {
                Primitive::Mesh(mesh) => draw_triangles(&mesh, &self.font),
                Primitive::Callback(shape) => {
                    if let Some(cells) = shape.callback.downcast_ref::<PlacedCells>() {
                        draw_triangles(&cells.quad, self.texture_for(pictures, &cells.image));
                        pictures += 1;
                    }
                }
            }
        }
        set_default_camera();
        gl_use_default_material();
    }

    fn texture_for(&mut self, index: usize, image: &Arc<CellImage>) -> &Texture2D {
        if index == self.cells.len() {
            self.cells.push((new_texture(), None));
        }
        let (texture, held) = &mut self.cells[index];
        if held.as_ref().is_none_or(|held| !Arc::ptr_eq(held, image)) {
            upload(texture, image.size, &image.pixels);
            texture.set_filter(if image.is_smoothed { FilterMode::Linear } else { FilterMode::Nearest });
            *held = Some(Arc::clone(image));
        }
        texture
    }
}

/// macroquad keeps a note of every texture that was ever made, so ours are made once and then resized.
fn new_texture() -> Texture2D {
    Texture2D::from_rgba8(1, 1, &[0; 4])
}

fn upload(texture: &Texture2D, [width, height]: [usize; 2], pixels: &[Color32]) {
    let id = texture.raw_miniquad_id();
    let bytes = bytemuck::cast_slice(pixels);
    with_backend(|backend| backend.texture_resize(id, width as u32, height as u32, Some(bytes)));
}

/// A camera that draws only inside a rectangle, and takes its coordinates in points.
fn camera_on(clip: Rect, scale: f32) -> Camera2D {
    let (width, height) = window::screen_size();
    let window = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height));
    let [min, max] = [clip.min, clip.max].map(|corner| window.clamp((corner * scale).round()));
    let (middle, size) = (min.lerp(max, 0.5), (max - min).max(egui::Vec2::splat(1.0)));
    Camera2D {
        target: vec2(middle.x, middle.y) / scale,
        zoom: 2.0 * scale / vec2(size.x, size.y),
        viewport: Some((min.x as i32, (height - max.y) as i32, size.x as i32, size.y as i32)),
        ..Default::default()
    }
}

fn draw_triangles(mesh: &egui::Mesh, texture: &Texture2D) {
    let vertex = |&index: &u32| {
        let egui::epaint::Vertex { pos, uv, color } = mesh.vertices[index as usize];
        Vertex {
            position: vec3(pos.x, pos.y, 0.0),
            uv: vec2(uv.x, uv.y),
            color: color.to_array(),
            normal: Vec4::ZERO,
        }
    };
    for batch in mesh.indices.chunks(BATCH) {
        let indices = (0..batch.len() as u16).collect();
        draw_mesh(&Mesh {
            vertices: batch.iter().map(vertex).collect(),
            indices,
            texture: Some(texture.clone()),
        });
    }
}
