//! The layers that a script works on.

use std::sync::Arc;

use crate::board::Board;
use crate::error::CallResult;
use crate::{LayerId, LayerState, Scene, View};
use engine::Universe;

/// The most layers that a script can have, and so the most tabs in the window.
pub const MAX_LAYERS: usize = 24;

#[derive(Clone)]
pub(crate) struct Layer {
    pub id: LayerId,
    pub name: String,
    pub view: View,
    /// An index into the workspace's boards. Clones have the same.
    board: usize,
}

/// The layers that a script works on. They are copies, so the script changes nothing of its host's.
pub struct Workspace {
    layers: Vec<Layer>,
    boards: Vec<Board>,
    current: usize,
    next_id: LayerId,
}

impl Workspace {
    /// Every board runs on the engine and the threads that `settings` has.
    pub fn new(scene: &Scene, settings: &Universe) -> Self {
        let layer = |(board, state): (usize, &LayerState)| Layer {
            id: state.id,
            name: state.name.clone(),
            view: state.view.clone(),
            board,
        };
        Self {
            layers: scene.layers.iter().enumerate().map(layer).collect(),
            boards: scene.layers.iter().map(|state| Board::of_layer(state, settings)).collect(),
            current: scene.current,
            next_id: scene.layers.iter().map(|state| state.id + 1).max().unwrap_or_default(),
        }
    }

    /// The layers as they are now.
    pub fn scene(&self) -> Scene {
        let state = |layer: &Layer| {
            let board = &self.boards[layer.board];
            LayerState {
                id: layer.id,
                name: layer.name.clone(),
                file: Arc::clone(&board.file),
                course: board.course(),
                selection: board.selection.clone(),
                speed: board.speed(),
                colors: Arc::clone(&board.colors),
                view: layer.view.clone(),
            }
        };
        Scene { layers: self.layers.iter().map(state).collect(), current: self.current }
    }

    pub(crate) fn count(&self) -> usize {
        self.layers.len()
    }

    pub(crate) fn current(&self) -> usize {
        self.current
    }

    pub(crate) fn layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    pub(crate) fn board(&self) -> &Board {
        &self.boards[self.layers[self.current].board]
    }

    pub(crate) fn board_mut(&mut self) -> &mut Board {
        &mut self.boards[self.layers[self.current].board]
    }

    /// The layer at an index, or without one the current layer.
    pub(crate) fn layer_at(&mut self, index: Option<i64>) -> CallResult<&mut Layer> {
        let index = index.map_or(Ok(self.current), |index| self.checked(index))?;
        Ok(&mut self.layers[index])
    }

    fn checked(&self, index: i64) -> CallResult<usize> {
        let valid = usize::try_from(index).ok().filter(|&index| index < self.count());
        Ok(valid.ok_or_else(|| format!("there is no layer {index}; the last is {}", self.count() - 1))?)
    }

    pub(crate) fn set_current(&mut self, index: i64) -> CallResult {
        self.current = self.checked(index)?;
        Ok(())
    }

    /// Adds a layer that shares the current one's board. It comes next, and becomes the current one.
    pub(crate) fn add_clone(&mut self) -> CallResult {
        if self.count() >= MAX_LAYERS {
            return Err(format!("there can be at most {MAX_LAYERS} layers").into());
        }
        let mut layer = self.layer().clone();
        layer.id = self.next_id;
        layer.view.moves += 1;
        self.next_id += 1;
        self.current += 1;
        self.layers.insert(self.current, layer);
        Ok(())
    }

    /// As [`Self::add_clone`], with a copy of the board.
    pub(crate) fn add_copy(&mut self) -> CallResult {
        self.add_clone()?;
        self.boards.push(self.board().clone());
        self.layer().board = self.boards.len() - 1;
        Ok(())
    }

    pub(crate) fn remove_current(&mut self) -> CallResult {
        if self.count() == 1 {
            return Err("the only layer cannot be deleted".into());
        }
        let board = self.layers.remove(self.current).board;
        self.current = self.current.saturating_sub(1);
        if self.layers.iter().all(|layer| layer.board != board) {
            self.boards.remove(board);
            for layer in self.layers.iter_mut().filter(|layer| layer.board > board) {
                layer.board -= 1;
            }
        }
        Ok(())
    }

    /// The layer that is moved becomes the current one.
    pub(crate) fn move_layer(&mut self, from: i64, to: i64) -> CallResult {
        let (from, to) = (self.checked(from)?, self.checked(to)?);
        let layer = self.layers.remove(from);
        self.layers.insert(to, layer);
        self.current = to;
        Ok(())
    }
}
