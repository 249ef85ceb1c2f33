; It writes only to the user's own folders and registry, and never to his Lanik folder.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include LogicLib.nsh

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Lanik"

Name "Lanik"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Lanik"
InstallDirRegKey HKCU "${LISTED}" InstallLocation
BrandingText "Lanik ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Lanik"
VIAddVersionKey FileDescription "Lanik setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON lanik.ico
!define MUI_UNICON lanik.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\Lanik.exe"
!define MUI_FINISHPAGE_TEXT "Lanik is in your Start menu. Its games and characters open with a double click."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Lanik will be removed. Your games, characters and settings stay."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing.
!macro AwaitClosing PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Lanik is running. Close it, and then press Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro Associate SUFFIX KIND
  WriteRegStr HKCU "Software\Classes\.${SUFFIX}" "" "Lanik.${SUFFIX}"
  WriteRegStr HKCU "Software\Classes\Lanik.${SUFFIX}" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\Lanik.${SUFFIX}\DefaultIcon" "" "$INSTDIR\Lanik.exe,0"
  WriteRegStr HKCU "Software\Classes\Lanik.${SUFFIX}\shell\open\command" "" '"$INSTDIR\Lanik.exe" "%1"'
!macroend

!macro Dissociate SUFFIX KIND
  ReadRegStr $0 HKCU "Software\Classes\.${SUFFIX}" ""
  ${If} $0 == "Lanik.${SUFFIX}"
    DeleteRegKey HKCU "Software\Classes\.${SUFFIX}"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\Lanik.${SUFFIX}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro AwaitClosing Lanik.exe
  !insertmacro AwaitClosing lanik.com
  ; Only an earlier version knows which files are its own.
  ${If} ${FileExists} "$INSTDIR\Lanik.exe"
  ${AndIf} ${FileExists} "$INSTDIR\Uninstall.exe"
    ExecWait '"$INSTDIR\Uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "Lanik\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Lanik.lnk" "$INSTDIR\Lanik.exe"
  WriteRegStr HKCU "${LISTED}" DisplayName "Lanik"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\Lanik.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
  !define /redef DO Associate
  !include types.nsh
  !insertmacro TellExplorer
SectionEnd

Section Uninstall
  !insertmacro AwaitClosing Lanik.exe
  !insertmacro AwaitClosing lanik.com
  !include removal.nsh
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Lanik.lnk"
  DeleteRegKey HKCU "${LISTED}"
  !define /redef DO Dissociate
  !include types.nsh
  !insertmacro TellExplorer
SectionEnd
