-- Every sound, from the synthesiser.
local synth = tumble.audio.synth

return {
  jump = synth({ frequency = 280, slide = 11, duration = 0.14, duty = 0.25, volume = 0.12, lowpass = 3000 }),
  land = synth({ wave = "noise", frequency = 300, duration = 0.07, volume = 0.12, lowpass = 900 }),
  spark = synth({ wave = "triangle", notes = "A5 E6:3", tempo = 1000, volume = 0.22 }),
  stomp = synth({ frequency = 420, slide = -20, duration = 0.14, volume = 0.2, lowpass = 2000 }),
  spring = synth({ wave = "sine", frequency = 160, slide = 26, duration = 0.4, vibrato = 2, vibratoRate = 24 }),
  crack = synth({ wave = "noise", notes = "x x - x:3", tempo = 900, frequency = 500, volume = 0.2 }),
  lantern = synth({ wave = "triangle", notes = "A4 C5 E5 A5+E5:5", tempo = 620 }),
  snuff = synth({
    duration = 0.5,
    slide = -18,
    { wave = "noise", frequency = 3000, volume = 0.15 },
    { wave = "triangle", frequency = 440 },
  }),
  won = synth({
    tempo = 400,
    { wave = "triangle", notes = "C5 E5 G5 C6:2 G5 A5 C6 D6 E6+C6:8" },
    { wave = "sine", notes = "C3+G3:6 F3+C4:3 C3+G3+E4:8" },
  }),
  lost = synth({ wave = "triangle", tempo = 170, notes = "E4 D4 C4 B3 A3+A2:4", vibrato = 0.2 }),
  -- A waltz in A minor.
  theme = synth({
    tempo = 190,
    {
      wave = "triangle",
      volume = 0.16,
      notes = "E5:2 A5 | G5 E5 C5 | F5:2 A5 | E5:3 | D5 F5 A5 | G5:2 E5 | D5 C5 D5 | B4:3 | "
        .. "E5:2 A5 | B5 C6 B5 | A5:2 F5 | G5:2 E5 | F5 E5 D5 | E5:2 C5 | B4 D5 G#4 | A4:3",
    },
    { wave = "sine", volume = 0.22, times = 2, notes = "A2:3 C3:3 F2:3 C3:3 D3:3 C3:3 E2:3 A2:3" },
    {
      volume = 0.035,
      lowpass = 1400,
      times = 2,
      notes = "- C4+E4 C4+E4 - E4+G4 E4+G4 - C4+F4 C4+F4 - E4+G4 E4+G4 "
        .. "- D4+F4 D4+F4 - C4+E4 C4+E4 - B3+E4 B3+E4 - A3+E4 A3+E4",
    },
  }),
}
