-- Every sound in the game, from the synthesiser.
local synth = tumble.audio.synth

local TUNE = [[
  E5 G5 - E5 C5:2 D5 E5 | F5 A5 - F5 C5:3 - | E5 G5 - E5 C6:2 B5 A5 | G5:2 D5 E5 D5:3 - |
  E5 G5 - E5 C5:2 D5 E5 | F5 A5 - C6 A5:2 G5 F5 | E5 G5 E5 C5 D5:2 B4:2 | C5:4 -:4 |
  A5:3 G5 E5:2 C5:2 | F5:3 E5 C5:2 A4:2 | G4 C5 E5 G5 - E5 G5 A5 | G5:6 -:2 |
  A5:3 B5 C6:2 A5:2 | F5:3 G5 A5:2 F5:2 | D5 E5 F5 G5 - G5 A5 B5 | C6:4 -:4 ]]
local BASS = [[
  C3:2 G2:2 C3:2 G2:2 | F2:2 C3:2 F2:2 C3:2 | C3:2 G2:2 C3:2 E3:2 | G2:2 D3:2 G2:2 B2:2 |
  C3:2 G2:2 C3:2 G2:2 | F2:2 C3:2 F2:2 C3:2 | C3:2 E3:2 G2:2 B2:2 | C3:2 G2:2 C3:2 B2:2 |
  A2:2 E3:2 A2:2 E3:2 | F2:2 C3:2 F2:2 C3:2 | C3:2 G2:2 C3:2 E3:2 | G2:2 D3:2 G2:2 B2:2 |
  A2:2 E3:2 A2:2 E3:2 | F2:2 C3:2 F2:2 C3:2 | G2:2 D3:2 G2:2 B2:2 | C3:2 G2:2 C3:4 ]]

return {
  music = synth({
    tempo = 300,
    { notes = TUNE, duty = 0.25, lowpass = 2400, volume = 0.13, vibrato = 0.1 },
    { notes = BASS, wave = "triangle", volume = 0.3 },
    { notes = "- x", times = 64, wave = "noise", frequency = 7000, duration = 0.04, volume = 0.05 },
    { notes = "x:4", times = 32, wave = "sine", frequency = 120, slide = -18, duration = 0.12 },
  }),
  engine = synth({
    loop = true,
    lowpass = 520,
    { wave = "saw", frequency = 48 },
    { wave = "square", frequency = 24, duty = 0.3, volume = 0.2 },
  }),
  coin = synth({ notes = "B5 E6:4", tempo = 1000, volume = 0.12 }),
  fuel = synth({ notes = "C4 E4 G4 C5 E5:3", tempo = 900, wave = "triangle", slide = 2, volume = 0.5 }),
  stunt = synth({ notes = "G5 C6 E6 G6:4", tempo = 800, duty = 0.25, volume = 0.14 }),
  bump = synth({ duration = 0.16, slide = -14, { wave = "sine", frequency = 100 }, { wave = "noise", lowpass = 500 } }),
  smash = synth({ wave = "noise", frequency = 1800, slide = -16, duration = 0.12, volume = 0.2 }),
  warning = synth({ frequency = "A5", duration = 0.09, volume = 0.1 }),
  tick = synth({ wave = "triangle", frequency = "E5", duration = 0.06 }),
  won = synth({ notes = "G4 C5 E5 G5:2 E5 C5+E5+G5+C6:8", tempo = 520, lowpass = 3000, volume = 0.16 }),
  lost = synth({
    { wave = "noise", frequency = 1200, slide = -20, duration = 0.4 },
    { wave = "saw", notes = "E4 Eb4 D4 C#4:4", tempo = 260, delay = 0.3, lowpass = 900, vibrato = 0.4 },
  }),
}
