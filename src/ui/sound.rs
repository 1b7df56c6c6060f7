//! The game's sounds, each made from a few tones and some noise. A screen asks for one, and the shell plays it.

use std::f32::consts::TAU;
use std::io::Cursor;

use egui::{Context, Id};

use super::settings;

const SAMPLE_RATE: u32 = 22_050;
/// How long a voice takes to reach its full level, in seconds. A sudden start would click.
const ATTACK: f32 = 0.006;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sound {
    Hatch,
    Leap,
    Impact,
    Win,
    Loss,
}

/// A tone that glides from one pitch to another and dies away. Times are in seconds, and pitches in hertz.
#[derive(Clone, Copy)]
struct Voice {
    start: f32,
    length: f32,
    pitch: [f32; 2],
    /// The share of it that is noise, which is about as dull or bright as the pitch.
    noise: f32,
}

const fn note(start: f32, length: f32, pitch: f32) -> Voice {
    Voice { start, length, pitch: [pitch; 2], noise: 0.0 }
}

const fn sweep(length: f32, pitch: [f32; 2], noise: f32) -> Voice {
    Voice { start: 0.0, length, pitch, noise }
}

impl Sound {
    fn voices(self) -> Vec<Voice> {
        match self {
            Self::Hatch => vec![note(0.0, 0.12, 660.0), note(0.06, 0.18, 990.0)],
            Self::Leap => vec![sweep(0.6, [160.0, 1400.0], 0.7)],
            Self::Impact => vec![sweep(0.8, [130.0, 38.0], 0.0), sweep(0.7, [2400.0, 120.0], 1.0)],
            Self::Win => {
                vec![
                    note(0.0, 0.3, 523.3),
                    note(0.12, 0.3, 659.3),
                    note(0.24, 0.3, 784.0),
                    note(0.36, 0.9, 1046.5),
                ]
            }
            Self::Loss => vec![note(0.0, 0.4, 329.6), note(0.22, 0.4, 261.6), note(0.44, 0.9, 196.0)],
        }
    }

    /// From -1 to 1.
    fn samples(self) -> Vec<f32> {
        let rate = SAMPLE_RATE as f32;
        let mut samples = Vec::new();
        let mut random = 1u32;
        for Voice { start, length, pitch: [first, last], noise } in self.voices() {
            let (offset, count) = ((start * rate) as usize, (length * rate) as usize);
            samples.resize(samples.len().max(offset + count), 0.0);
            let mut phase = 0.0;
            let mut rumble = 0.0;
            for (index, sample) in samples[offset..][..count].iter_mut().enumerate() {
                let progress = index as f32 / count as f32;
                let step = TAU * first * (last / first).powf(progress) / rate;
                phase = (phase + step) % TAU;
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                rumble += step.min(1.0) * (random as i32 as f32 / i32::MAX as f32 - rumble);
                let level = (index as f32 / rate / ATTACK).min(1.0) * (1.0 - progress).powi(3);
                *sample += 0.33 * level * ((1.0 - noise) * phase.sin() + noise * 2.0 * rumble);
            }
        }
        samples
    }

    /// The volume is in percent. Its square is the gain, which is nearer to how loudness is heard.
    fn wav(self, volume: u8) -> Result<Vec<u8>, hound::Error> {
        let gain = (f32::from(volume.min(100)) / 100.0).powi(2) * f32::from(i16::MAX);
        let sample_format = hound::SampleFormat::Int;
        let format =
            hound::WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, format)?;
        self.samples().into_iter().try_for_each(|sample| writer.write_sample((sample * gain) as i16))?;
        writer.finalize()?;
        Ok(bytes.into_inner())
    }
}

/// Of the sounds that are asked for in one frame, the last is played.
pub(super) fn request(context: &Context, sound: Sound) {
    context.data_mut(|data| data.insert_temp(Id::new("sound"), Some(sound)));
}

pub(super) fn take_request(context: &Context) -> Option<Sound> {
    context.data_mut(|data| data.remove_temp(Id::new("sound")))?
}

pub(super) fn play_request(context: &Context) {
    let volume = settings::get(context).volume;
    if let Some(sound) = take_request(context)
        && volume > 0
        && let Ok(wav) = sound.wav(volume)
    {
        platform::sound::play(wav);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_heard_follows_the_volume_and_neither_clips_nor_clicks() {
        for sound in [Sound::Hatch, Sound::Leap, Sound::Impact, Sound::Win, Sound::Loss] {
            let [loud, quiet] = [100, 50].map(|volume| {
                let reader = hound::WavReader::new(Cursor::new(sound.wav(volume).unwrap())).unwrap();
                reader.into_samples::<i16>().map(|sample| sample.unwrap().unsigned_abs()).collect::<Vec<_>>()
            });
            let [peak, quiet_peak] = [&loud, &quiet].map(|samples| *samples.iter().max().unwrap());
            assert!(
                (3000..32_000).contains(&peak) && quiet_peak.abs_diff(peak / 4) <= 1,
                "{sound:?}: {peak}"
            );
            assert!(loud[0] < 50 && loud[loud.len() - 1] < 50, "{sound:?}");
        }
    }
}
