-- Every sound, from the synthesiser.
local synth = tumble.audio.synth

local noises = {
  click = synth({ wave = "triangle", frequency = 900, duration = 0.05, volume = 0.2 }),
  pop = synth({ wave = "sine", frequency = 300, slide = 16, duration = 0.1 }),
  refuse = synth({ notes = "D3 A2:2", tempo = 700, volume = 0.12, lowpass = 1200 }),
  knock = synth({ wave = "triangle", frequency = 240, slide = -9, duration = 0.07 }),
  blast = synth({
    duration = 0.8,
    slide = -24,
    { wave = "noise", frequency = 1100, lowpass = 2200, volume = 0.5 },
    { wave = "sine", frequency = 100, volume = 0.6 },
  }),
  won = synth({ wave = "triangle", notes = "G4 C5 E5 G5:2 E5 G5+C6+E6:6", tempo = 520 }),
  lost = synth({ wave = "saw", notes = "G3 F#3 F3 E3:3", tempo = 220, lowpass = 900, vibrato = 0.4, volume = 0.2 }),
  tune = synth({
    tempo = 300,
    {
      wave = "sine",
      duration = 0.35,
      volume = 0.13,
      notes = "E5 - G5 E5 - C5 D5 - | E5 - A5 E5 - C5 - - | F5 - A5 F5 - D5 E5 F5 | G5 - D5 - B4 - - - | "
        .. "E5 - G5 C6 - G5 E5 - | A5 - E5 C5 - E5 - - | D5 F5 A5 - G5 - B4 D5 | C5 - E5 - C5 - - -",
    },
    {
      wave = "triangle",
      duration = 0.3,
      volume = 0.15,
      times = 2,
      notes = "C3:3 G3 C3:2 G2:2 | A2:3 E3 A2:2 E3:2 | D3:3 A3 F2:2 A2:2 | G2:3 D3 G2:2 B2:2",
    },
    { wave = "noise", notes = "- - x - - - x x", times = 8, frequency = 7000, duration = 0.03, volume = 0.03 },
  }),
}

return noises
