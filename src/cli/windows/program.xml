<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- Makes arguments and file names UTF-8, as they are elsewhere. It takes Windows 10 1903 or later. -->
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <application xmlns="urn:schemas-microsoft-com:asm.v3">
    <windowsSettings>
      <activeCodePage xmlns="http://schemas.microsoft.com/SMI/2019/WindowsSettings">UTF-8</activeCodePage>
    </windowsSettings>
  </application>
</assembly>
