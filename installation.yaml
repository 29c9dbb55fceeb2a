# Latent Cinema. Every key is here with its default; an empty or missing key means the default.
# Paths count from this file's folder.

# The film. Empty: the bundled demo.
film:

# A second film, or a folder of pictures, to take the atoms from. Empty: the film itself.
atoms_from:

# The dictionaries that `curate` saves, used when the file exists. Empty: this file's name with
# .dictionaries.yaml.
curated:

# Where the loop starts: seconds, m:ss or h:mm:ss.
in_point: 0

# Where the loop ends. Empty: the film's end.
out_point:

# Cut away black bars round the picture.
crop_bars: true

# How many dictionaries to draft, 1 to 8.
dictionaries: 4

# How many frames in each, 1 to 128.
atoms: 30

# Ranges that give no atoms, such as [0:00-0:20, 8:15-10:20] for titles and credits.
no_atoms_in: []

# light adds atoms like a double exposure; ink lays them like ink on white.
polarity: light

# greedy takes the frames that lower the error most; order deals out the most extreme.
draft: greedy

# optimal finds the best weights; lee-seung stops short, which looks softer.
solver: optimal

# Where the search for extreme frames starts.
seed: 0

# Atoms are kept at the film's size, up to this many pixels wide.
atom_width: 1920

# single, wall, study, reconstruction or original. auto is wall where `wall` names screens, else
# single.
layout: auto

# film leaves the camera shut; overlay, live and auto use it.
mode: film

# Show the original in grey or colour.
original: grey

# Of the reconstructions, from 0.5 to 4. 1 is the plain sum.
contrast: 1

# How brightly the atoms glow, from 0.1 to 4.
tile_brightness: 1

# Write each dictionary's name on its reconstruction.
captions: false

# system takes the position from the time of day, so that several machines agree.
clock: own

# Sound.
sound:
  # Play the film's sound.
  enabled: true
  # Which sound track: its number from 1, or a language such as eng. Empty: the main one.
  track:
  # From 0 to 1.
  volume: 1
  # Part of the sound output's name, as `check` lists it. Empty: the system's default.
  output:

# Subtitles.
subtitles:
  # Show the subtitles named below, on the original only.
  enabled: true
  # An SRT, VTT or ASS file.
  file:
  # Or a text track of the film: its number from 1, or a language such as eng.
  track:
  # The file's text encoding, such as cp1252 for old Windows files.
  encoding: utf-8
  # A TTF or OTF file. Empty: Source Sans Pro, which has Latin, Greek and Cyrillic.
  font:
  # The letters' height, as a share of the picture's.
  size: 0.055

# Screens and projectors.
wall:
  # Where the left channel goes: a screen's name or number as `check` lists it, or a rectangle of
  # the desktop such as 1920x1080+0+0.
  left:
  # The same for the centre channel.
  centre:
  # The same for the right channel.
  right:
  # one borderless window across all channels, or a window for each.
  windows: one

# The camera.
camera:
  # A camera's number, a device path such as /dev/v4l/by-id/..., a stream URL, or a video file.
  source: 0
  # The width to ask the camera for.
  width: 1280
  # The height to ask the camera for.
  height: 720
  # The frames a second to ask the camera for.
  rate: 30
  # Show visitors as a mirror would.
  mirror: true
  # Visitors appear as their own image, a silhouette, or a window onto the original film.
  style: image
  # In live mode, rebuild the foreground alone or the whole frame from the dictionaries.
  fit: foreground
  # Raise it if visitors have holes, and lower it if the empty room shows through.
  sensitivity: 1
  # Areas that never count as a visitor, each [x, y, width, height] in fractions of the camera view.
  ignore: []
  # Anything that stays still for this long becomes part of the room.
  fade_after: 300
  # How often the model of the room is rebuilt from recent frames.
  refresh_every: 10
  # robust keeps visitors from dragging the background; plain is Lee and Lee's projection.
  projection: robust
  # The fraction of the view that visitors must fill for auto mode to go live.
  presence_area: 0.01
  # How long someone must be in view before auto mode goes live.
  arrive_after: 0.5
  # How long the room must be empty before auto mode returns to the film.
  leave_after: 5

# Opening hours, which `exhibit` keeps.
hours:
  # The hours of every day not named below: 10:00-18:00, 10am-6pm, 22:00-02:00, several with commas
  # between, or closed. With no hours here or below, the piece is always on.
  daily:
  # Monday's hours. Empty: as `daily`, or without that closed, once any day has hours.
  monday:
  # The same for Tuesday.
  tuesday:
  # The same for Wednesday.
  wednesday:
  # The same for Thursday.
  thursday:
  # The same for Friday.
  friday:
  # The same for Saturday.
  saturday:
  # The same for Sunday.
  sunday:
  # Closed dates, such as [25 Dec, 2027-08-01 to 2027-08-15]. With no year, every year.
  closed: []
  # Dates with hours of their own, such as {2027-12-24: 10:00-14:00}.
  special: []
  # Such as Europe/Paris. Empty: this machine's.
  timezone:

# Remote control by OSC.
remote:
  # Obey OSC messages, such as /latent-cinema/blackout 1.
  enabled: false
  # The address to listen on. 127.0.0.1 hears only this machine; 0.0.0.0 hears anyone on its
  # networks, with no password.
  address: 127.0.0.1
  # The UDP port.
  port: 9000
