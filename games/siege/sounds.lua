-- Every sound in the game, from the synthesiser: plucked strings, a flute and drums, in the hirajoshi scale.
local synth = tumble.audio.synth

local STRINGS = [[
  A3 E4 A4 B4 C5:2 B4 A4 | F3 C4 F4 A4 B4:2 A4:2 | A3 E4 A4 C5 E5:2 C5 B4 | E3 B3 E4 F4 E4:4 |
  F3 C4 F4 A4 C5:2 B4 A4 | A3 E4 A4 B4 A4:2 F4 E4 | F3 C4 E4 F4 E3 B3 E4 B4 | A3 E4 A4:6 ]]
local FLUTE =
  "-:64 | E5:6 F5:2 | E5:3 C5 B4:4 | A4:2 C5:2 E5:2 A5:2 | B5:6 -:2 | C6:4 B5:2 A5:2 | E5:6 F5:2 | E5:4 B4:4 | A4:6 -:2"

return {
  music = synth({
    tempo = 190,
    { notes = STRINGS, times = 2, wave = "saw", lowpass = 1300, volume = 0.13 },
    { notes = STRINGS, times = 2, wave = "triangle", volume = 0.12 },
    { notes = FLUTE, wave = "sine", attack = 0.12, release = 0.3, vibrato = 0.2, vibratoRate = 5, volume = 0.12 },
    { notes = "x:3 x:5 x:6 x x", times = 8, wave = "sine", frequency = 90, slide = -9, duration = 0.3, volume = 0.35 },
  }),
  tick = synth({ wave = "triangle", frequency = "E6", slide = -2, duration = 0.05 }),
  creak = synth({ wave = "saw", frequency = 110, slide = 3, duration = 0.04, lowpass = 900, volume = 0.15 }),
  loaded = synth({ wave = "triangle", notes = "A4 E5:2", tempo = 800 }),
  fired = synth({
    { wave = "saw", frequency = 140, slide = -7, vibrato = 2, vibratoRate = 35, lowpass = 900, duration = 0.25 },
    { wave = "noise", frequency = 3000, slide = -14, attack = 0.06, duration = 0.4, volume = 0.1 },
  }),
  split = synth({ wave = "triangle", notes = "A5 C6 E6:2", tempo = 1400 }),
  knock = synth({ wave = "triangle", frequency = 230, slide = -8, duration = 0.07, volume = 0.4 }),
  blast = synth({
    duration = 0.9,
    slide = -22,
    { wave = "noise", frequency = 1100, lowpass = 2200, volume = 0.5 },
    { wave = "sine", frequency = 100, volume = 0.7 },
    { wave = "noise", notes = "- - x - x x - x x - x", tempo = 900, frequency = 7000, duration = 0.03, volume = 0.15 },
  }),
  won = synth({ wave = "triangle", notes = "A4 B4 C#5 E5 F#5 A5 B5 A4+E5+A5+C#6:12", tempo = 700, volume = 0.25 }),
  lost = synth({ wave = "sine", notes = "A2+Eb3+B3+F4:6", vibrato = 0.15, vibratoRate = 4, volume = 0.25 }),
  ---By a piece's `data.material`.
  breaking = {
    wood = synth({
      duration = 0.16,
      slide = -14,
      { wave = "noise", frequency = 1900 },
      { frequency = 170, volume = 0.1 },
    }),
    stone = synth({ wave = "noise", frequency = 500, slide = -10, lowpass = 1200, duration = 0.35, volume = 0.5 }),
    tile = synth({ wave = "triangle", notes = "E6 B6 F6 C7 A6:2", tempo = 1800, volume = 0.15 }),
    paper = synth({ wave = "noise", frequency = 6000, slide = 6, duration = 0.12, volume = 0.15 }),
    oni = synth({ frequency = 520, slide = -17, vibrato = 1.5, vibratoRate = 22, duration = 0.35, volume = 0.16 }),
  },
}
