<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="chromalife" _label="Chromalife" gl="yes">
  <command arg="--screensaver"/>
  <command arg="--shuffle"/>
  <number id="playlist" type="slider" arg="--playlist %" _label="Each scene" _low-label="10 seconds" _high-label="10 minutes"
          low="10" high="600" default="30"/>
  <number id="fps" type="slider" arg="--fps %" _label="Frame rate" _low-label="Low" _high-label="High" low="5" high="60" default="30"/>
  <string id="scenes" _label="Scenes" arg="--scenes %"/>
  <_description>
Conway's Life and its relatives in color, one scene after another.
  </_description>
</screensaver>
