<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE">
<context>
    <name></name>
    <message>
        <source>What is in view is not the size of a part. Check that one whole part is in the picture.</source>
        <translation>Was im Bild ist, hat nicht die Größe eines Teils. Es muss genau ein ganzes Teil zu sehen sein.</translation>
    </message>
    <message>
        <source>No part stands out from the background. Check that a part is in view.</source>
        <translation>Kein Teil hebt sich vom Hintergrund ab. Prüfen Sie, ob ein Teil im Bild ist.</translation>
    </message>
    <message>
        <source>More than one part is in view, and only one can be inspected. Space the parts out.</source>
        <translation>Es sind mehrere Teile im Bild, geprüft werden kann nur eines. Vergrößern Sie den Abstand.</translation>
    </message>
    <message>
        <source>The part touches the edge of the picture. Bring the whole part into view.</source>
        <translation>Das Teil berührt den Bildrand. Bringen Sie das ganze Teil ins Bild.</translation>
    </message>
    <message>
        <source>Something went by without being inspected. Keep parts apart and hands out of view.</source>
        <translation>Etwas ist ungeprüft durchgelaufen. Halten Sie Abstand zwischen den Teilen und die Hände aus dem Bild.</translation>
    </message>
    <message>
        <source>The camera has moved, or the parts lie elsewhere. Check its mount and the guides.</source>
        <translation>Die Kamera ist verschoben, oder die Teile liegen anders. Prüfen Sie Halterung und Führungen.</translation>
    </message>
    <message>
        <source>Pictures are darker than when taught. Check the lamp and the lens.</source>
        <translation>Die Bilder sind dunkler als beim Einlernen. Prüfen Sie Leuchte und Objektiv.</translation>
    </message>
    <message>
        <source>Pictures are brighter than when taught. Check the lamp, and keep daylight out.</source>
        <translation>Die Bilder sind heller als beim Einlernen. Prüfen Sie die Leuchte und schirmen Sie Tageslicht ab.</translation>
    </message>
    <message>
        <source>One side of the picture is darker than when taught. Check the lamp, and for shadows.</source>
        <translation>Eine Bildseite ist dunkler als beim Einlernen. Prüfen Sie die Leuchte und achten Sie auf Schatten.</translation>
    </message>
    <message>
        <source>Pictures are out of focus. Clean the lens and check its focus.</source>
        <translation>Die Bilder sind unscharf. Reinigen Sie das Objektiv und prüfen Sie den Fokus.</translation>
    </message>
    <message>
        <source>Several parts in a row were rejected. Check the process, and that the recipe is right.</source>
        <translation>Mehrere Teile in Folge sind NG. Prüfen Sie den Prozess und ob das Rezept stimmt.</translation>
    </message>
    <message>
        <source>Scores are creeping up. Check the parts; if they are good, add some to the recipe.</source>
        <translation>Die Werte steigen langsam. Prüfen Sie die Teile; sind sie gut, lernen Sie einige nach.</translation>
    </message>
    <message>
        <source>A file</source>
        <translation>Eine Datei</translation>
    </message>
    <message>
        <source>{}: {}. Check the path, the permissions and the free space, and that no program has it open.</source>
        <translation>{}: {}. Prüfen Sie Pfad, Zugriffsrechte und freien Speicherplatz und ob ein Programm die Datei geöffnet hat.</translation>
    </message>
    <message>
        <source>The camera&apos;s address is incomplete. Write it as rtsp://USER:PASSWORD@HOST/PATH, in quotes.</source>
        <translation>Die Adresse der Kamera ist unvollständig. Schreiben Sie sie als rtsp://BENUTZER:PASSWORT@HOST/PFAD, in Anführungszeichen.</translation>
    </message>
    <message>
        <source>There is no source {}. Give a folder, a video, a camera number, or an rtsp:// or http:// address.</source>
        <translation>Die Quelle {} gibt es nicht. Nennen Sie einen Ordner, ein Video, eine Kameranummer oder eine Adresse mit rtsp:// oder http://.</translation>
    </message>
    <message>
        <source>A network camera&apos;s address begins with rtsp:// or http://.</source>
        <translation>Die Adresse einer Netzwerkkamera beginnt mit rtsp:// oder http://.</translation>
    </message>
    <message>
        <source>Simulated line</source>
        <translation>Simulierte Linie</translation>
    </message>
    <message>
        <source>USB camera {}</source>
        <translation>USB-Kamera {}</translation>
    </message>
    <message>
        <source>Video {}</source>
        <translation>Video {}</translation>
    </message>
    <message>
        <source>Folder {}</source>
        <translation>Ordner {}</translation>
    </message>
    <message>
        <source>Give the resolution as width and height, such as 1920x1080.</source>
        <translation>Geben Sie die Auflösung als Breite und Höhe an, etwa 1920x1080.</translation>
    </message>
    <message>
        <source>Summing good parts</source>
        <translation>Gutteile werden zusammengefasst</translation>
    </message>
    <message>
        <source>In &apos;{}&apos; day and month could be either way round. Write it as 2027-01-31.</source>
        <translation>In „{}“ können Tag und Monat vertauscht sein. Schreiben Sie es wie 2027-01-31.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a time. Write it as 2027-01-31 or 2027-01-31 14:00.</source>
        <translation>„{}“ ist keine Zeitangabe. Schreiben Sie 2027-01-31 oder 2027-01-31 14:00.</translation>
    </message>
    <message>
        <source>Choosing settings</source>
        <translation>Einstellungen werden gewählt</translation>
    </message>
    <message>
        <source>Checking left-out defects</source>
        <translation>Zurückgehaltene Fehler werden geprüft</translation>
    </message>
    <message>
        <source>The area {},{},{},{} reaches outside the {} x {} pictures. Give it as x,y,width,height within them.</source>
        <translation>Der Bereich {},{},{},{} ragt über die Bilder von {} x {} hinaus. Geben Sie x,y,Breite,Höhe innerhalb des Bildes an.</translation>
    </message>
    <message>
        <source>The ignored areas cover everything. Leave something to inspect.</source>
        <translation>Die ausgeblendeten Bereiche decken alles ab. Lassen Sie etwas zum Prüfen frei.</translation>
    </message>
    <message>
        <source>The picture is {} x {}, but this recipe was taught on {} x {}. Check the camera set-up and the recipe.</source>
        <translation>Das Bild hat {} x {}, das Rezept wurde aber mit {} x {} eingelernt. Prüfen Sie Kamera und Rezept.</translation>
    </message>
    <message>
        <source>The library {} is not installed. Install it with: {}</source>
        <translation>Die Bibliothek {} ist nicht installiert. Installieren Sie sie mit: {}</translation>
    </message>
    <message>
        <source>{} is not a certificate file.</source>
        <translation>{} ist keine Zertifikatsdatei.</translation>
    </message>
    <message>
        <source>The MQTT broker {}:{} cannot be reached. Check its address, the login and the certificate. {}</source>
        <translation>Der MQTT-Broker {}:{} ist nicht erreichbar. Prüfen Sie Adresse, Anmeldung und Zertifikat. {}</translation>
    </message>
    <message>
        <source>The pass was taken back, since an alarm says that the station cannot see.</source>
        <translation>Das Gut-Ergebnis wurde zurückgenommen, da ein Alarm meldet, dass die Station nichts sieht.</translation>
    </message>
    <message>
        <source>{} cannot listen on {}:{}. Check the address, and that no other program uses the port.</source>
        <translation>{} kann {}:{} nicht öffnen. Prüfen Sie die Adresse und ob ein anderes Programm den Port belegt.</translation>
    </message>
    <message>
        <source>The PLC is not heard on {}. Check the PLC and its cable.</source>
        <translation>Die SPS meldet sich nicht über {}. Prüfen Sie SPS und Kabel.</translation>
    </message>
    <message>
        <source>USB camera {} gives no pictures. Check its cable, and that no other program uses it.</source>
        <translation>USB-Kamera {} liefert keine Bilder. Prüfen Sie das Kabel und ob ein anderes Programm sie nutzt.</translation>
    </message>
    <message>
        <source>The camera {} gives no pictures. Check its cable, address and password.</source>
        <translation>Die Kamera {} liefert keine Bilder. Prüfen Sie Kabel, Adresse und Passwort.</translation>
    </message>
    <message>
        <source>There is no GenTL file {}. Give the .cti file from the camera&apos;s maker.</source>
        <translation>Die GenTL-Datei {} fehlt. Wählen Sie die .cti-Datei des Kameraherstellers.</translation>
    </message>
    <message>
        <source>The camera {} was not found. Check its cable, its power and its serial number.</source>
        <translation>Die Kamera {} wurde nicht gefunden. Prüfen Sie Kabel, Stromversorgung und Seriennummer.</translation>
    </message>
    <message>
        <source>There are several cameras. Choose one of these serial numbers: {}</source>
        <translation>Es gibt mehrere Kameras. Wählen Sie eine dieser Seriennummern: {}</translation>
    </message>
    <message>
        <source>Several USB cameras have this name. Choose one of these: {}</source>
        <translation>Mehrere USB-Kameras haben diesen Namen. Wählen Sie eine davon: {}</translation>
    </message>
    <message>
        <source>The camera has no trigger input {}. Choose another input or another trigger.</source>
        <translation>Die Kamera hat keinen Triggereingang {}. Wählen Sie einen anderen Eingang oder Trigger.</translation>
    </message>
    <message>
        <source>The pixel format {} cannot be read. Set the camera to Mono, Bayer or RGB.</source>
        <translation>Das Pixelformat {} ist nicht lesbar. Stellen Sie die Kamera auf Mono, Bayer oder RGB.</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures are larger than 200 MB. Lower its resolution.</source>
        <translation>Die Bilder der Kamera sind größer als 200 MB. Verringern Sie die Auflösung.</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures arrive late. Check the network, or lower the camera&apos;s rate.</source>
        <translation>Die Bilder der Kamera kommen verspätet an. Prüfen Sie das Netzwerk oder senken Sie die Bildrate.</translation>
    </message>
    <message>
        <source>The camera has stopped answering. Check its cable and its power.</source>
        <translation>Die Kamera antwortet nicht mehr. Prüfen Sie Kabel und Stromversorgung.</translation>
    </message>
    <message>
        <source>The camera is frozen: it repeats one picture exactly. Switch it off and on.</source>
        <translation>Die Kamera ist eingefroren: Sie wiederholt dasselbe Bild. Schalten Sie sie aus und wieder ein.</translation>
    </message>
    <message>
        <source>The camera&apos;s driver failed, and is being started again. {}</source>
        <translation>Der Kameratreiber ist ausgefallen und wird neu gestartet. {}</translation>
    </message>
    <message>
        <source>The folder {} cannot be read: {}. Check the drive or the network.</source>
        <translation>Der Ordner {} ist nicht lesbar: {}. Prüfen Sie Laufwerk oder Netzwerk.</translation>
    </message>
    <message>
        <source>The file was not written to its end. Check the camera and its disk.</source>
        <translation>Die Datei wurde nicht zu Ende geschrieben. Prüfen Sie die Kamera und ihren Datenträger.</translation>
    </message>
    <message>
        <source>Pictures were written over or removed before they could be read. Have the camera number its files.</source>
        <translation>Bilder wurden überschrieben oder entfernt, bevor sie gelesen werden konnten. Lassen Sie die Kamera ihre Dateien nummerieren.</translation>
    </message>
    <message>
        <source>This picture repeats an earlier one, so the camera is frozen. Switch it off and on.</source>
        <translation>Dieses Bild wiederholt ein früheres, die Kamera ist also eingefroren. Schalten Sie sie aus und wieder ein.</translation>
    </message>
    <message>
        <source>{} cannot be played. Choose an MP4 or AVI file.</source>
        <translation>{} lässt sich nicht abspielen. Wählen Sie eine MP4- oder AVI-Datei.</translation>
    </message>
    <message>
        <source>The video is cut off after {} of {} frames.</source>
        <translation>Das Video bricht nach {} von {} Bildern ab.</translation>
    </message>
    <message>
        <source>{} is among both the good and the defective pictures. Keep the two folders apart.</source>
        <translation>{} ist sowohl bei den guten als auch bei den fehlerhaften Bildern. Trennen Sie die beiden Ordner.</translation>
    </message>
    <message>
        <source>The recipe was taught on all the good pictures, so they prove nothing. Use other parts.</source>
        <translation>Alle Gutbilder wurden eingelernt und beweisen daher nichts. Nehmen Sie andere Teile.</translation>
    </message>
    <message>
        <source>The recipe was taught on all the defective pictures, so they prove nothing. Use other parts.</source>
        <translation>Alle Fehlerbilder wurden eingelernt und beweisen daher nichts. Nehmen Sie andere Teile.</translation>
    </message>
    <message>
        <source>These good pictures look defective and were not learned from: {}.</source>
        <translation>Diese Gutbilder sehen fehlerhaft aus und wurden nicht eingelernt: {}.</translation>
    </message>
    <message>
        <source>These good pictures look unusual; check that they are good: {}.</source>
        <translation>Diese Gutbilder sind auffällig; prüfen Sie, ob sie gut sind: {}.</translation>
    </message>
    <message>
        <source>These pictures seem to be of another product or camera: {}.</source>
        <translation>Diese Bilder scheinen von einem anderen Produkt oder einer anderen Kamera zu stammen: {}.</translation>
    </message>
    <message>
        <source>These pictures have more glare than the others: {}.</source>
        <translation>Diese Bilder haben mehr Glanzstellen als die übrigen: {}.</translation>
    </message>
    <message>
        <source>These pictures are blurred: {}.</source>
        <translation>Diese Bilder sind unscharf: {}.</translation>
    </message>
    <message>
        <source>These defects are hard to tell from good parts; add more like them: {}.</source>
        <translation>Diese Fehler sind schwer von Gutteilen zu unterscheiden; fügen Sie ähnliche hinzu: {}.</translation>
    </message>
    <message>
        <source>The pictures are shrunk {:.0f} times, so these defects may be too small to see. Teach with detail {} (about {:.0f} times as long for each part), or with a smaller region.</source>
        <translation>Die Bilder werden {:.0f}-fach verkleinert, diese Fehler sind evtl. zu klein. Wählen Sie Detailstufe {} (etwa {:.0f}-fache Zeit je Teil) oder einen kleineren Bereich.</translation>
    </message>
    <message>
        <source>Checking the verdicts</source>
        <translation>Ergebnisse werden geprüft</translation>
    </message>
    <message>
        <source>{} was taught as a defect but is still {}:</source>
        <translation>{} wurde als Fehler eingelernt, ist aber weiterhin {}:</translation>
    </message>
    <message>
        <source>{} was taught as good but is still {}:</source>
        <translation>{} wurde als gut eingelernt, ist aber weiterhin {}:</translation>
    </message>
    <message>
        <source>score {:.1f}, limit {:.1f}. Check its label, or add more like it.</source>
        <translation>Wert {:.1f}, Grenze {:.1f}. Prüfen Sie die Zuordnung oder fügen Sie ähnliche hinzu.</translation>
    </message>
    <message>
        <source>That change: good parts rejected {} → {}, defects missed {} → {}, limit {:.1f} → {:.1f}.</source>
        <translation>Diese Änderung: Gutteile abgewiesen {} → {}, Fehler übersehen {} → {}, Grenze {:.1f} → {:.1f}.</translation>
    </message>
    <message>
        <source>Searching for cameras</source>
        <translation>Kameras werden gesucht</translation>
    </message>
    <message>
        <source>No Basler camera was found. Check its cable and its power.</source>
        <translation>Keine Basler-Kamera gefunden. Prüfen Sie Kabel und Stromversorgung.</translation>
    </message>
    <message>
        <source>Cameras found: {}. They are now in the list.</source>
        <translation>Gefundene Kameras: {}. Sie stehen jetzt in der Liste.</translation>
    </message>
    <message>
        <source>Confirmed defects that it passes: {}.</source>
        <translation>Bestätigte Fehler, die sie durchlässt: {}.</translation>
    </message>
    <message>
        <source>The defects that were confirmed in the history could not be read.</source>
        <translation>Die im Verlauf bestätigten Fehler konnten nicht gelesen werden.</translation>
    </message>
    <message>
        <source>The limit is looser.</source>
        <translation>Die Grenze ist lockerer.</translation>
    </message>
    <message>
        <source>It inspects another area.</source>
        <translation>Sie prüft einen anderen Bereich.</translation>
    </message>
    <message>
        <source>The camera or the trigger is set up differently.</source>
        <translation>Kamera oder Trigger sind anders eingestellt.</translation>
    </message>
    <message>
        <source>Comparing versions</source>
        <translation>Versionen werden verglichen</translation>
    </message>
    <message>
        <source>part {}</source>
        <translation>Teil {}</translation>
    </message>
    <message>
        <source>Starting the network</source>
        <translation>Das neuronale Netz startet</translation>
    </message>
    <message>
        <source>Noted in the history. There is no picture to teach from.</source>
        <translation>Im Verlauf vermerkt. Es gibt kein Bild zum Einlernen.</translation>
    </message>
    <message>
        <source>Noted in the history, but not taught: &apos;{}&apos; is not the recipe that is open in Teach.</source>
        <translation>Im Verlauf vermerkt, aber nicht eingelernt: „{}“ ist nicht das Rezept, das unter Einlernen geöffnet ist.</translation>
    </message>
    <message>
        <source>Part {} is in the draft. Press Check and save to put it to use.</source>
        <translation>Teil {} ist im Entwurf. Mit „Prüfen und speichern“ wird es wirksam.</translation>
    </message>
    <message>
        <source>The correction of part {} is taken back.</source>
        <translation>Die Korrektur von Teil {} ist zurückgenommen.</translation>
    </message>
    <message>
        <source>The line still knows it: press Check and save.</source>
        <translation>Auf der Linie wirkt sie noch: Drücken Sie „Prüfen und speichern“.</translation>
    </message>
    <message>
        <source>The click at {:.0f}, {:.0f} on {} is outside the inspected area. Remove the click, or change the regions and ignored areas.</source>
        <translation>Die Markierung bei {:.0f}, {:.0f} auf {} liegt außerhalb des Prüfbereichs. Entfernen Sie sie oder ändern Sie die Bereiche.</translation>
    </message>
    <message>
        <source>The demo</source>
        <translation>Die Demo</translation>
    </message>
    <message>
        <source>Photographing simulated parts</source>
        <translation>Simulierte Teile werden aufgenommen</translation>
    </message>
    <message>
        <source>A PIN has 4 to 12 digits.</source>
        <translation>Eine PIN hat 4 bis 12 Ziffern.</translation>
    </message>
    <message>
        <source>Too many wrong PINs. Wait half a minute.</source>
        <translation>Zu viele falsche PINs. Warten Sie eine halbe Minute.</translation>
    </message>
    <message>
        <source>That is not the engineer&apos;s PIN.</source>
        <translation>Das ist nicht die Einrichter-PIN.</translation>
    </message>
    <message>
        <source>This needs the engineer&apos;s PIN. Press Setup to enter it.</source>
        <translation>Dafür ist die Einrichter-PIN nötig. Geben Sie sie unter „Einrichten“ ein.</translation>
    </message>
    <message>
        <source>Inspecting</source>
        <translation>Prüfung läuft</translation>
    </message>
    <message>
        <source>Cover the lens quickly on NOW:</source>
        <translation>Bei JETZT das Objektiv schnell abdecken:</translation>
    </message>
    <message>
        <source>Uncover it quickly on NOW:</source>
        <translation>Bei JETZT das Objektiv schnell freigeben:</translation>
    </message>
    <message>
        <source>The three delays differ: {} ms. Try again; if they still do, the network is too slow.</source>
        <translation>Die drei Verzögerungen weichen voneinander ab: {} ms. Versuchen Sie es erneut; bleibt es dabei, ist das Netzwerk zu langsam.</translation>
    </message>
    <message>
        <source>NOW</source>
        <translation>JETZT</translation>
    </message>
    <message>
        <source>The picture did not change. Cover the whole lens with a hand or a card, and try again.</source>
        <translation>Das Bild hat sich nicht geändert. Decken Sie das ganze Objektiv mit der Hand oder einer Karte ab und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>The camera is not answering.</source>
        <translation>Die Kamera antwortet nicht.</translation>
    </message>
    <message>
        <source>The source is not answering. Check the network.</source>
        <translation>Die Quelle antwortet nicht. Prüfen Sie das Netzwerk.</translation>
    </message>
    <message>
        <source>The source failed ({}). The log has the details.</source>
        <translation>Die Quelle ist ausgefallen ({}). Einzelheiten stehen im Protokoll.</translation>
    </message>
    <message>
        <source>Reading good parts</source>
        <translation>Gutteile werden gelesen</translation>
    </message>
    <message>
        <source>Reading parts for the limit</source>
        <translation>Teile für die Grenze werden gelesen</translation>
    </message>
    <message>
        <source>Reading moved copies</source>
        <translation>Verschobene Kopien werden gelesen</translation>
    </message>
    <message>
        <source>Fitting</source>
        <translation>Modell wird berechnet</translation>
    </message>
    <message>
        <source>Too few good parts: the {} pictures show only {}, since near-identical pictures count as one part. Photograph at least {} different good parts; 50 or more are better.</source>
        <translation>Zu wenige Gutteile: Die {} Bilder zeigen nur {}, denn fast gleiche Bilder zählen als ein Teil. Nehmen Sie mindestens {} verschiedene auf, besser 50 oder mehr.</translation>
    </message>
    <message>
        <source>{} could not be used. {}</source>
        <translation>{} waren nicht verwendbar. {}</translation>
    </message>
    <message>
        <source>Too few good pictures: {}. Add at least {}; 50 or more are better.{}</source>
        <translation>Zu wenige Gutbilder: {}. Fügen Sie mindestens {} hinzu, besser 50 oder mehr.{}</translation>
    </message>
    <message>
        <source>The picture did not arrive whole. Check the camera&apos;s cable.</source>
        <translation>Das Bild kam nicht vollständig an. Prüfen Sie das Kamerakabel.</translation>
    </message>
    <message>
        <source>The inspection failed ({}). The log has the details.</source>
        <translation>Die Prüfung ist fehlgeschlagen ({}). Einzelheiten stehen im Protokoll.</translation>
    </message>
    <message>
        <source>The score could not be worked out. Restart the station, or teach again.</source>
        <translation>Der Wert ließ sich nicht berechnen. Starten Sie die Station neu oder lernen Sie neu ein.</translation>
    </message>
    <message>
        <source>The picture is too blurred to judge. Check the focus, the lens and the exposure time.</source>
        <translation>Das Bild ist zu unscharf für eine Prüfung. Prüfen Sie Fokus, Objektiv und Belichtungszeit.</translation>
    </message>
    <message>
        <source>Something else is in view, at {:.0f}, {:.0f}. Take it away, and keep the parts apart.</source>
        <translation>Bei {:.0f}, {:.0f} ist noch etwas im Bild. Entfernen Sie es und halten Sie Abstand zwischen den Teilen.</translation>
    </message>
    <message>
        <source>Much darker than the good parts. Check the lamp.</source>
        <translation>Viel dunkler als die Gutteile. Prüfen Sie die Leuchte.</translation>
    </message>
    <message>
        <source>Much brighter than the good parts. Check the lamp.</source>
        <translation>Viel heller als die Gutteile. Prüfen Sie die Leuchte.</translation>
    </message>
    <message>
        <source>Left out {}: {}</source>
        <translation>{} ausgelassen: {}</translation>
    </message>
    <message>
        <source>There are {} pictures, and a recipe takes {} at most. Choose fewer.</source>
        <translation>Es sind {} Bilder, ein Rezept fasst höchstens {}. Wählen Sie weniger.</translation>
    </message>
    <message>
        <source>Adding pictures</source>
        <translation>Bilder werden hinzugefügt</translation>
    </message>
    <message>
        <source>No picture in {} can be read. {}</source>
        <translation>Kein Bild in {} ist lesbar. {}</translation>
    </message>
    <message>
        <source>That number belongs to &apos;{}&apos;.</source>
        <translation>Diese Nummer gehört zu „{}“.</translation>
    </message>
    <message>
        <source>There is a recipe called &apos;{}&apos; already. Choose another name.</source>
        <translation>Ein Rezept „{}“ gibt es schon. Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Saved as {}</source>
        <translation>Gespeichert als {}</translation>
    </message>
    <message>
        <source>The line is running. Press Stop first.</source>
        <translation>Die Linie läuft. Drücken Sie zuerst Stopp.</translation>
    </message>
    <message>
        <source>Done.</source>
        <translation>Erledigt.</translation>
    </message>
    <message>
        <source>Not inspected, since the station is being taught.</source>
        <translation>Nicht geprüft, weil die Station eingelernt wird.</translation>
    </message>
    <message>
        <source>The inspection stopped answering. If this goes on, restart the station.</source>
        <translation>Die Prüfung hat nicht mehr geantwortet. Wenn das anhält, starten Sie die Station neu.</translation>
    </message>
    <message>
        <source>Overrun: this part came before the station was ready. Slow the line, or space the parts out.</source>
        <translation>Überlauf: Das Teil kam, bevor die Station bereit war. Fahren Sie langsamer oder mit mehr Abstand.</translation>
    </message>
    <message>
        <source>The station was stopped before this part was inspected.</source>
        <translation>Die Station wurde gestoppt, bevor dieses Teil geprüft war.</translation>
    </message>
    <message>
        <source>No picture came in time after the trigger. Check the camera.</source>
        <translation>Nach dem Trigger kam nicht rechtzeitig ein Bild. Prüfen Sie die Kamera.</translation>
    </message>
    <message>
        <source>Overrun: the inspection missed its deadline. Close other programs, or allow more time.</source>
        <translation>Überlauf: Die Prüfung hat ihre Frist verpasst. Schließen Sie andere Programme oder erlauben Sie mehr Zeit.</translation>
    </message>
    <message>
        <source>{} parts in a row could not be inspected. {}</source>
        <translation>{} Teile in Folge konnten nicht geprüft werden. {}</translation>
    </message>
    <message>
        <source>This recipe was not taught on this camera. Run {} good parts to confirm its limit, or teach again.</source>
        <translation>Das Rezept wurde nicht mit dieser Kamera eingelernt. Bestätigen Sie die Grenze mit {} Gutteilen oder lernen Sie neu ein.</translation>
    </message>
    <message>
        <source>The camera takes {} x {}, as the recipe was taught. Teach again to change that.</source>
        <translation>Die Kamera nimmt wie beim Einlernen mit {} x {} auf. Lernen Sie neu ein, um das zu ändern.</translation>
    </message>
    <message>
        <source>resolution</source>
        <translation>Auflösung</translation>
    </message>
    <message>
        <source>pixel format</source>
        <translation>Pixelformat</translation>
    </message>
    <message>
        <source>exposure</source>
        <translation>Belichtung</translation>
    </message>
    <message>
        <source>gain</source>
        <translation>Verstärkung</translation>
    </message>
    <message>
        <source>white balance</source>
        <translation>Weißabgleich</translation>
    </message>
    <message>
        <source>focus</source>
        <translation>Fokus</translation>
    </message>
    <message>
        <source>The camera does not let the station lock its {}. Fix them in the camera&apos;s own set-up.</source>
        <translation>Die Station kann bei dieser Kamera nicht festlegen: {}. Stellen Sie das in der Kamera fest ein.</translation>
    </message>
    <message>
        <source>There are {} more warnings in the log.</source>
        <translation>Im Protokoll stehen {} weitere Warnungen.</translation>
    </message>
    <message>
        <source>Take these parts off the line: {}</source>
        <translation>Nehmen Sie diese Teile von der Linie: {}</translation>
    </message>
    <message>
        <source>The array is {}. Give uint8 or uint16, as grey or RGB.</source>
        <translation>Das Array ist {}. Erlaubt sind uint8 oder uint16, grau oder RGB.</translation>
    </message>
    <message>
        <source>The recipe {} was taught on {}, and must be recalibrated from its pictures for {}. That failed; copy the whole recipe folder, or teach it again. {}</source>
        <translation>Das Rezept {} wurde auf {} eingelernt und muss für {} neu kalibriert werden. Das schlug fehl; kopieren Sie den ganzen Rezeptordner oder lernen Sie neu ein. {}</translation>
    </message>
    <message>
        <source>Recalibrating: {}</source>
        <translation>Neukalibrierung: {}</translation>
    </message>
    <message>
        <source>Run a part that is known to be good. When it is on screen, press This is the test part.</source>
        <translation>Prüfen Sie ein sicher gutes Teil. Wenn es angezeigt wird, drücken Sie „Das ist das Testteil“.</translation>
    </message>
    <message>
        <source>Now run a part that is known to be bad. When it is on screen, press This is the test part.</source>
        <translation>Prüfen Sie nun ein sicher schlechtes Teil. Wenn es angezeigt wird, drücken Sie „Das ist das Testteil“.</translation>
    </message>
    <message>
        <source>Press Start first.</source>
        <translation>Drücken Sie zuerst Start.</translation>
    </message>
    <message>
        <source>No test part has been inspected yet.</source>
        <translation>Es wurde noch kein Testteil geprüft.</translation>
    </message>
    <message>
        <source>The check has passed: the good part was OK and the bad part NG.</source>
        <translation>Kontrolle bestanden: Das gute Teil war OK, das schlechte NG.</translation>
    </message>
    <message>
        <source>The check has FAILED: the good part was {} and the bad part {}. Stop, and call the engineer.</source>
        <translation>Kontrolle NICHT bestanden: Das gute Teil war {}, das schlechte {}. Stoppen Sie und rufen Sie den Einrichter.</translation>
    </message>
    <message>
        <source>The check has timed out, and parts are counted again.</source>
        <translation>Die Zeit für die Kontrolle ist abgelaufen; Teile werden wieder gezählt.</translation>
    </message>
    <message>
        <source>The camera needs a delay of {} ms, and {} ms are set. Each part must stay in view for that long.</source>
        <translation>Die Kamera braucht {} ms Verzögerung, eingestellt sind {} ms. So lange muss jedes Teil im Bild bleiben.</translation>
    </message>
    <message>
        <source>Only a network camera has a delay to measure. Choose one first.</source>
        <translation>Nur bei einer Netzwerkkamera ist eine Verzögerung zu messen. Wählen Sie zuerst eine.</translation>
    </message>
    <message>
        <source>Choose a source first.</source>
        <translation>Wählen Sie zuerst eine Quelle.</translation>
    </message>
    <message>
        <source>The folder can be read, and holds {} pictures.</source>
        <translation>Der Ordner ist lesbar und enthält {} Bilder.</translation>
    </message>
    <message>
        <source>Waiting for pictures</source>
        <translation>Warten auf Bilder</translation>
    </message>
    <message>
        <source>The source works.</source>
        <translation>Die Quelle funktioniert.</translation>
    </message>
    <message>
        <source>Waiting for a part</source>
        <translation>Warten auf ein Teil</translation>
    </message>
    <message>
        <source>No trigger came. Pass a part, and check the wiring or the PLC&apos;s program.</source>
        <translation>Es kam kein Trigger. Lassen Sie ein Teil durchlaufen und prüfen Sie Verdrahtung oder SPS-Programm.</translation>
    </message>
    <message>
        <source>The trigger works.</source>
        <translation>Der Trigger funktioniert.</translation>
    </message>
    <message>
        <source>Switch it on first.</source>
        <translation>Schalten Sie die Verbindung zuerst ein.</translation>
    </message>
    <message>
        <source>Waiting for the other side</source>
        <translation>Warten auf die Gegenstelle</translation>
    </message>
    <message>
        <source>The link works.</source>
        <translation>Die Verbindung funktioniert.</translation>
    </message>
    <message>
        <source>The history can be written. It takes {:.1f} GB, and {:.1f} GB are free.</source>
        <translation>Der Verlauf lässt sich schreiben. Er belegt {:.1f} GB, frei sind {:.1f} GB.</translation>
    </message>
    <message>
        <source>Looking at the pictures</source>
        <translation>Bilder werden gesichtet</translation>
    </message>
    <message>
        <source>None of the good pictures can be used. {}</source>
        <translation>Keines der Gutbilder ist verwendbar. {}</translation>
    </message>
    <message>
        <source>The empty belt cannot be used. Show it again, with the zone inside the picture.</source>
        <translation>Das leere Band ist nicht verwendbar. Zeigen Sie es erneut, mit der Zone innerhalb des Bildes.</translation>
    </message>
    <message>
        <source>The part stands out from the empty belt in only {} of {} pictures, so the automatic trigger would miss it. Change the belt&apos;s colour, the light or the zone, and show the empty belt again.</source>
        <translation>Das Teil hebt sich nur in {} von {} Bildern vom leeren Band ab; der automatische Trigger würde es übersehen. Ändern Sie Bandfarbe, Licht oder Zone und zeigen Sie das leere Band erneut.</translation>
    </message>
    <message>
        <source>the disk is not answering</source>
        <translation>die Festplatte antwortet nicht</translation>
    </message>
    <message>
        <source>The history cannot be written: {}. Check the disk and its free space.</source>
        <translation>Der Verlauf lässt sich nicht schreiben: {}. Prüfen Sie die Festplatte und den freien Platz.</translation>
    </message>
    <message>
        <source>The disk is nearly full, so no pictures are kept. Inspection goes on. Free some disk space.</source>
        <translation>Die Festplatte ist fast voll, Bilder werden nicht gespeichert. Die Prüfung läuft weiter. Schaffen Sie Platz.</translation>
    </message>
    <message>
        <source>{} pictures of rejects could not be kept. Check the disk.</source>
        <translation>{} Bilder von Schlechtteilen ließen sich nicht speichern. Prüfen Sie die Festplatte.</translation>
    </message>
    <message>
        <source>The inspection is not answering.</source>
        <translation>Die Prüfung antwortet nicht.</translation>
    </message>
    <message>
        <source>Files that were in the folder already are judged as backlog. Review has them; the PLC is not told.</source>
        <translation>Dateien, die schon im Ordner lagen, werden als Altbestand geprüft. Sie stehen im Verlauf; die SPS erfährt nichts davon.</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>Export läuft</translation>
    </message>
    <message>
        <source>A draft could not be read. Its captured pictures are in {} until you delete {}.</source>
        <translation>Ein Entwurf war nicht lesbar. Seine Aufnahmen liegen in {}, bis Sie {} löschen.</translation>
    </message>
    <message>
        <source>Choose a folder with a sub-folder called good, and others with the defects.</source>
        <translation>Wählen Sie einen Ordner mit einem Unterordner „good“ und weiteren mit den Fehlern.</translation>
    </message>
    <message>
        <source>Shift report</source>
        <translation>Schichtbericht</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>Yield</source>
        <translation>Ausbeute</translation>
    </message>
    <message>
        <source>SIMULATED</source>
        <translation>SIMULIERT</translation>
    </message>
    <message>
        <source>Yield over time</source>
        <translation>Ausbeute im Zeitverlauf</translation>
    </message>
    <message>
        <source>Rejects by defect name</source>
        <translation>Ausschuss nach Fehlerart</translation>
    </message>
    <message>
        <source>not named</source>
        <translation>ohne Namen</translation>
    </message>
    <message>
        <source>Latest rejects</source>
        <translation>Letzte Schlechtteile</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>Datum</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>Unterschrift</translation>
    </message>
    <message>
        <source>Choose a recipe and a source first.</source>
        <translation>Wählen Sie zuerst ein Rezept und eine Quelle.</translation>
    </message>
    <message>
        <source>{} has no hardware trigger. Choose another trigger.</source>
        <translation>{} hat keinen Hardware-Trigger. Wählen Sie einen anderen Trigger.</translation>
    </message>
    <message>
        <source>The PLC cannot trigger, since no link to it is on. Switch on Modbus or OPC UA.</source>
        <translation>Die SPS kann nicht triggern, weil keine Verbindung eingeschaltet ist. Schalten Sie Modbus oder OPC UA ein.</translation>
    </message>
    <message>
        <source>The camera was not ready yet.</source>
        <translation>Die Kamera war noch nicht bereit.</translation>
    </message>
    <message>
        <source>No recipe has that number.</source>
        <translation>Kein Rezept hat diese Nummer.</translation>
    </message>
    <message>
        <source>The PLC asked for recipe {}, which cannot be opened. {}</source>
        <translation>Die SPS hat Rezept {} verlangt, das sich nicht öffnen lässt. {}</translation>
    </message>
    <message>
        <source>A recipe takes at most {} defect pictures and {} pictures in all, and this one has {} and {}. Remove some.</source>
        <translation>Ein Rezept fasst höchstens {} Fehlerbilder und insgesamt {} Bilder; dieses hat {} und {}. Entfernen Sie einige.</translation>
    </message>
    <message>
        <source>Reading defects</source>
        <translation>Fehler werden gelesen</translation>
    </message>
    <message>
        <source>The clicked picture {} cannot be used. {}</source>
        <translation>Das markierte Bild {} ist nicht verwendbar. {}</translation>
    </message>
    <message>
        <source>Scoring left-out parts, round {} of {}</source>
        <translation>Zurückgehaltene Teile werden bewertet, Runde {} von {}</translation>
    </message>
    <message>
        <source>Choose a camera in step 1 first.</source>
        <translation>Wählen Sie zuerst in Schritt 1 eine Kamera.</translation>
    </message>
    <message>
        <source>The good pictures were taken with other settings. Take them again.</source>
        <translation>Die Gutbilder wurden mit anderen Einstellungen aufgenommen. Nehmen Sie sie neu auf.</translation>
    </message>
    <message>
        <source>The camera has no resolution of {} x {}. It now takes {} x {}.</source>
        <translation>Die Kamera hat keine Auflösung von {} x {}. Sie nimmt jetzt mit {} x {} auf.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; has changes that are not saved. Save or discard them first.</source>
        <translation>„{}“ hat ungespeicherte Änderungen. Speichern oder verwerfen Sie sie zuerst.</translation>
    </message>
    <message>
        <source>Give your name and the reason for this version. Both go into the log.</source>
        <translation>Nennen Sie Ihren Namen und den Grund für diese Version. Beides wird protokolliert.</translation>
    </message>
    <message>
        <source>That failed ({}). The log has the details.</source>
        <translation>Das ist fehlgeschlagen ({}). Einzelheiten stehen im Protokoll.</translation>
    </message>
    <message>
        <source>The station is busy. Try again in a moment.</source>
        <translation>Die Station ist beschäftigt. Versuchen Sie es gleich noch einmal.</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>{} is damaged, or is not an exported recipe. Export it again.</source>
        <translation>{} ist beschädigt oder kein exportiertes Rezept. Exportieren Sie es erneut.</translation>
    </message>
    <message>
        <source>There is too little room on the disk for {}.</source>
        <translation>Auf der Festplatte ist zu wenig Platz für {}.</translation>
    </message>
    <message>
        <source>{} was exported by a newer ISM Desktop. Update this PC.</source>
        <translation>{} wurde von einem neueren ISM Desktop exportiert. Aktualisieren Sie diesen PC.</translation>
    </message>
    <message>
        <source>Preparing the network for this PC (once)</source>
        <translation>Das neuronale Netz wird für diesen PC vorbereitet (einmalig)</translation>
    </message>
    <message>
        <source>The network could not be prepared for OpenVINO. The log says why; try installing again.</source>
        <translation>Das Netz ließ sich nicht für OpenVINO vorbereiten. Der Grund steht im Protokoll; installieren Sie neu.</translation>
    </message>
    <message>
        <source>A station is already open on {}. Close it, or give this one its own ISM_DESKTOP_HOME.</source>
        <translation>Auf {} ist bereits eine Station geöffnet. Schließen Sie sie oder geben Sie dieser ein eigenes ISM_DESKTOP_HOME.</translation>
    </message>
    <message>
        <source>&apos;{}&apos; cannot be a recipe&apos;s name. Use up to 60 letters, digits, spaces and dashes.</source>
        <translation>„{}“ ist kein gültiger Rezeptname. Erlaubt sind bis zu 60 Buchstaben, Ziffern, Leerzeichen und Bindestriche.</translation>
    </message>
    <message>
        <source>{} was saved by a newer ISM Desktop (format {}). Update this PC.</source>
        <translation>{} stammt von einem neueren ISM Desktop (Format {}). Aktualisieren Sie diesen PC.</translation>
    </message>
    <message>
        <source>{} was written by a newer ISM Desktop (schema {}). Update this PC.</source>
        <translation>{} stammt von einem neueren ISM Desktop (Schema {}). Aktualisieren Sie diesen PC.</translation>
    </message>
    <message>
        <source>The history {} cannot be read: {}. Restore it from a backup, or move it away.</source>
        <translation>Der Verlauf {} ist nicht lesbar: {}. Stellen Sie ihn aus einer Sicherung wieder her oder verschieben Sie ihn.</translation>
    </message>
    <message>
        <source>There is no folder or file {}. Check the path.</source>
        <translation>Den Ordner oder die Datei {} gibt es nicht. Prüfen Sie den Pfad.</translation>
    </message>
    <message>
        <source>The folder {} has no pictures. Choose one with PNG, JPEG, BMP or TIFF files.</source>
        <translation>Der Ordner {} enthält keine Bilder. Wählen Sie einen mit PNG-, JPEG-, BMP- oder TIFF-Dateien.</translation>
    </message>
    <message>
        <source>The file is larger than {} GB. Use a smaller picture.</source>
        <translation>Die Datei ist größer als {} GB. Verwenden Sie ein kleineres Bild.</translation>
    </message>
    <message>
        <source>The file cannot be read: {}. Check that it is there and readable.</source>
        <translation>Die Datei ist nicht lesbar: {}. Prüfen Sie, ob sie vorhanden und zugänglich ist.</translation>
    </message>
    <message>
        <source>The file holds several pictures. Save each as a file of its own.</source>
        <translation>Die Datei enthält mehrere Bilder. Speichern Sie jedes als eigene Datei.</translation>
    </message>
    <message>
        <source>The file is cut off or damaged. Take or copy the picture again.</source>
        <translation>Die Datei ist abgeschnitten oder beschädigt. Nehmen Sie das Bild neu auf oder kopieren Sie es erneut.</translation>
    </message>
    <message>
        <source>The picture has more than {} megapixels. Use a smaller picture.</source>
        <translation>Das Bild hat mehr als {} Megapixel. Verwenden Sie ein kleineres Bild.</translation>
    </message>
    <message>
        <source>The file is empty. Take or copy the picture again.</source>
        <translation>Die Datei ist leer. Nehmen Sie das Bild neu auf oder kopieren Sie es erneut.</translation>
    </message>
    <message>
        <source>The file is damaged, or is not a PNG, JPEG, BMP, TIFF or WebP picture.</source>
        <translation>Die Datei ist beschädigt oder kein PNG-, JPEG-, BMP-, TIFF- oder WebP-Bild.</translation>
    </message>
    <message>
        <source>The picture has values that are not numbers from 0 to 65535. Save it with 8 or 16 bits.</source>
        <translation>Das Bild enthält Werte außerhalb von 0 bis 65535. Speichern Sie es mit 8 oder 16 Bit.</translation>
    </message>
    <message>
        <source>{} needs the network {}, which this ISM Desktop does not have. Update this PC.</source>
        <translation>{} benötigt das Netz {}, das dieses ISM Desktop nicht hat. Aktualisieren Sie diesen PC.</translation>
    </message>
    <message>
        <source>{} needs {} scales, and this ISM Desktop runs one. Update this PC.</source>
        <translation>{} benötigt {} Auflösungsstufen, dieses ISM Desktop verarbeitet nur eine. Aktualisieren Sie diesen PC.</translation>
    </message>
    <message>
        <source>The file has changed since it was added. Add it again.</source>
        <translation>Die Datei wurde seit dem Hinzufügen geändert. Fügen Sie sie erneut hinzu.</translation>
    </message>
    <message>
        <source>There is no recipe in {}. Check the path, or teach one first.</source>
        <translation>In {} ist kein Rezept. Prüfen Sie den Pfad oder lernen Sie zuerst eines ein.</translation>
    </message>
    <message>
        <source>The recipe {} has no version {}. Its latest is {}.</source>
        <translation>Das Rezept {} hat keine Version {}. Die neueste ist {}.</translation>
    </message>
    <message>
        <source>Version {} of the recipe {} is damaged: {}. Copy the recipe from a backup, use an earlier version, or teach it again.</source>
        <translation>Version {} des Rezepts {} ist beschädigt: {}. Nehmen Sie eine Sicherung oder eine frühere Version, oder lernen Sie neu ein.</translation>
    </message>
    <message>
        <source>{} exists and is not a recipe. Name a new or empty folder for the recipe.</source>
        <translation>{} existiert und ist kein Rezept. Nennen Sie einen neuen oder leeren Ordner.</translation>
    </message>
    <message>
        <source>Saving pictures</source>
        <translation>Bilder werden gespeichert</translation>
    </message>
    <message>
        <source>Somebody else has just saved a version of &apos;{}&apos;, so this one was not saved. Try again.</source>
        <translation>Jemand anderes hat soeben eine Version von &apos;{}&apos; gespeichert, daher wurde diese nicht gespeichert. Versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>give the host alone, since the port has its own setting</source>
        <translation>nur den Host angeben, der Port hat eine eigene Einstellung</translation>
    </message>
    <message>
        <source>A network camera&apos;s pictures arrive late, so a trigger could get the part before. Measure the delay in Setup, or state it as trigger_delay_ms.</source>
        <translation>Die Bilder einer Netzwerkkamera kommen verspätet an, ein Trigger könnte also das vorige Teil erhalten. Messen Sie die Verzögerung unter Einrichten, oder geben Sie trigger_delay_ms an.</translation>
    </message>
    <message>
        <source>give the times at which shifts begin, such as 06:00, 14:00, 22:00</source>
        <translation>nennen Sie die Schichtanfänge, etwa 06:00, 14:00, 22:00</translation>
    </message>
    <message>
        <source>There is no setting {}.</source>
        <translation>Die Einstellung {} gibt es nicht.</translation>
    </message>
    <message>
        <source>That is no value for {}: {}.</source>
        <translation>Das ist kein gültiger Wert für {}: {}.</translation>
    </message>
    <message>
        <source>It is damaged or holds other weights.</source>
        <translation>Sie ist beschädigt oder enthält andere Gewichte.</translation>
    </message>
    <message>
        <source>It does not exist.</source>
        <translation>Sie existiert nicht.</translation>
    </message>
    <message>
        <source>ISM_DESKTOP_WEIGHTS names the file {}. {} Get it from {}</source>
        <translation>ISM_DESKTOP_WEIGHTS nennt die Datei {}. {} Bezugsquelle: {}</translation>
    </message>
    <message>
        <source>The network&apos;s weights are damaged.</source>
        <translation>Die Gewichte des Netzes sind beschädigt.</translation>
    </message>
    <message>
        <source>The network&apos;s weights are missing.</source>
        <translation>Die Gewichte des Netzes fehlen.</translation>
    </message>
    <message>
        <source>{} The download failed ({}). Connect to the internet, or get {} on another PC and save it as {}</source>
        <translation>{} Der Download schlug fehl ({}). Gehen Sie online oder laden Sie {} auf einem anderen PC und speichern Sie es als {}</translation>
    </message>
    <message>
        <source>The downloaded weights {} fail their checksum. Try again, or get them from {}</source>
        <translation>Die Prüfsumme der geladenen Gewichte {} stimmt nicht. Versuchen Sie es erneut oder laden Sie sie von {}</translation>
    </message>
    <message>
        <source>Downloading the network&apos;s weights (MB)</source>
        <translation>Gewichte des Netzes werden geladen (MB)</translation>
    </message>
    <message>
        <source>Something went wrong in the window ({}). The log has the details.</source>
        <translation>Im Fenster ist etwas schiefgegangen ({}). Einzelheiten stehen im Protokoll.</translation>
    </message>
    <message>
        <source>Serial number, if there are several cameras</source>
        <translation>Seriennummer, falls es mehrere Kameras gibt</translation>
    </message>
    <message>
        <source>Address, such as rtsp://192.168.0.90/stream</source>
        <translation>Adresse, etwa rtsp://192.168.0.90/stream</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>Passwort</translation>
    </message>
    <message>
        <source>Network camera</source>
        <translation>Netzwerkkamera</translation>
    </message>
    <message>
        <source>Search for Basler cameras</source>
        <translation>Basler-Kameras suchen</translation>
    </message>
    <message>
        <source>GenICam camera</source>
        <translation>GenICam-Kamera</translation>
    </message>
    <message>
        <source>Watch a folder</source>
        <translation>Ordner überwachen</translation>
    </message>
    <message>
        <source>Replay a folder</source>
        <translation>Ordner abspielen</translation>
    </message>
    <message>
        <source>Video file</source>
        <translation>Videodatei</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>was good</source>
        <translation>war gut</translation>
    </message>
    <message>
        <source>defect</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>This was good</source>
        <translation>Das war gut</translation>
    </message>
    <message>
        <source>This is a defect</source>
        <translation>Das ist ein Fehler</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Click the defect in the picture.</source>
        <translation>Tippen Sie im Bild auf den Fehler.</translation>
    </message>
    <message>
        <source>Yield {:.1%} since {}</source>
        <translation>Ausbeute {:.1%} seit {}</translation>
    </message>
    <message>
        <source>{} frames skipped</source>
        <translation>{} übersprungen</translation>
    </message>
    <message>
        <source>{:.0f} parts a minute, {:.0f} ms per part</source>
        <translation>{:.0f} Teile pro Minute, {:.0f} ms je Teil</translation>
    </message>
    <message>
        <source>This shift</source>
        <translation>Diese Schicht</translation>
    </message>
    <message>
        <source>Last shift</source>
        <translation>Letzte Schicht</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>Heute</translation>
    </message>
    <message>
        <source>7 days</source>
        <translation>7 Tage</translation>
    </message>
    <message>
        <source>30 days</source>
        <translation>30 Tage</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>Jederzeit</translation>
    </message>
    <message>
        <source>From, to</source>
        <translation>Von, bis</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>Schicht</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>Rezept</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>All verdicts</source>
        <translation>Alle Urteile</translation>
    </message>
    <message>
        <source>not corrected</source>
        <translation>unkorrigiert</translation>
    </message>
    <message>
        <source>Correction</source>
        <translation>Korrektur</translation>
    </message>
    <message>
        <source>Any correction</source>
        <translation>Alle Korrekturen</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>Los</translation>
    </message>
    <message>
        <source>Part no.</source>
        <translation>Teil-Nr.</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Leeren</translation>
    </message>
    <message>
        <source>Shift {}</source>
        <translation>Schicht {}</translation>
    </message>
    <message>
        <source>All shifts</source>
        <translation>Alle Schichten</translation>
    </message>
    <message>
        <source>All recipes</source>
        <translation>Alle Rezepte</translation>
    </message>
    <message>
        <source>A part number has only digits.</source>
        <translation>Eine Teilenummer besteht nur aus Ziffern.</translation>
    </message>
    <message>
        <source>From, such as 2027-01-31 06:00</source>
        <translation>Von, etwa 2027-01-31 06:00</translation>
    </message>
    <message>
        <source>To, such as 2027-02-01</source>
        <translation>Bis, etwa 2027-02-01</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>Demo ausprobieren</translation>
    </message>
    <message>
        <source>Make a new recipe</source>
        <translation>Neues Rezept anlegen</translation>
    </message>
    <message>
        <source>Open a recipe</source>
        <translation>Rezept öffnen</translation>
    </message>
    <message>
        <source>Watch it inspect a simulated line. No camera is needed.</source>
        <translation>Sehen Sie zu, wie eine simulierte Linie geprüft wird. Ohne Kamera.</translation>
    </message>
    <message>
        <source>Show it good parts and click a few defects. It takes about five minutes.</source>
        <translation>Zeigen Sie Gutteile und tippen Sie einige Fehler an. Das dauert etwa fünf Minuten.</translation>
    </message>
    <message>
        <source>Use a recipe that was taught on this PC or on another.</source>
        <translation>Verwenden Sie ein Rezept von diesem oder einem anderen PC.</translation>
    </message>
    <message>
        <source>Welcome. Choose how to begin.</source>
        <translation>Willkommen. Wie möchten Sie beginnen?</translation>
    </message>
    <message>
        <source>Letter keys are off while you type in a field.</source>
        <translation>Während Sie in ein Feld tippen, sind die Buchstabentasten aus.</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Acknowledge</source>
        <translation>Quittieren</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>Bild</translation>
    </message>
    <message>
        <source>Near limit</source>
        <translation>Nahe der Grenze</translation>
    </message>
    <message>
        <source>Over limit</source>
        <translation>Über der Grenze</translation>
    </message>
    <message>
        <source>Score trend</source>
        <translation>Werteverlauf</translation>
    </message>
    <message>
        <source>Limit {:.1f}</source>
        <translation>Grenze {:.1f}</translation>
    </message>
    <message>
        <source>Scores of good parts and defects</source>
        <translation>Werte von Gutteilen und Fehlern</translation>
    </message>
    <message>
        <source>Good</source>
        <translation>Gut</translation>
    </message>
    <message>
        <source>Defects</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Recent rejects</source>
        <translation>Letzte Schlechtteile</translation>
    </message>
    <message>
        <source>Recent rejects appear here</source>
        <translation>Hier erscheinen die letzten Schlechtteile</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>Teil</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>Wert</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>Grenze</translation>
    </message>
    <message>
        <source>Parts</source>
        <translation>Teile</translation>
    </message>
    <message>
        <source>Defect name</source>
        <translation>Fehlerart</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>Heatmap</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>Neuere</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>Ältere</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Check and save</source>
        <translation>Prüfen und speichern</translation>
    </message>
    <message>
        <source>Export CSV</source>
        <translation>CSV exportieren</translation>
    </message>
    <message>
        <source>Export with pictures</source>
        <translation>Mit Bildern exportieren</translation>
    </message>
    <message>
        <source>Previous part</source>
        <translation>Voriges Teil</translation>
    </message>
    <message>
        <source>Next part</source>
        <translation>Nächstes Teil</translation>
    </message>
    <message>
        <source>Parts: {}</source>
        <translation>Teile: {}</translation>
    </message>
    <message>
        <source>The charts count production parts that pass the filters.</source>
        <translation>Die Diagramme zählen die Produktionsteile, die zu den Filtern passen.</translation>
    </message>
    <message>
        <source>No part matches. Change this filter: {}.</source>
        <translation>Kein Teil passt. Ändern Sie diesen Filter: {}.</translation>
    </message>
    <message>
        <source>Choose a part to see it as it was judged.</source>
        <translation>Wählen Sie ein Teil, um es so zu sehen, wie es beurteilt wurde.</translation>
    </message>
    <message>
        <source>No parts have been inspected yet.</source>
        <translation>Es wurden noch keine Teile geprüft.</translation>
    </message>
    <message>
        <source>Choose a folder to save in</source>
        <translation>Ordner zum Speichern wählen</translation>
    </message>
    <message>
        <source>version {}</source>
        <translation>Version {}</translation>
    </message>
    <message>
        <source>TEST</source>
        <translation>TEST</translation>
    </message>
    <message>
        <source>Teach</source>
        <translation>Einlernen</translation>
    </message>
    <message>
        <source>BACKLOG</source>
        <translation>ALTBESTAND</translation>
    </message>
    <message>
        <source>Lot {}</source>
        <translation>Los {}</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Hold picture</source>
        <translation>Bild halten</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>Trigger</translation>
    </message>
    <message>
        <source>Check with test parts</source>
        <translation>Mit Testteilen kontrollieren</translation>
    </message>
    <message>
        <source>This is the test part</source>
        <translation>Das ist das Testteil</translation>
    </message>
    <message>
        <source>There is no recipe on the line. Press Teach to make one, or Setup to open one.</source>
        <translation>Auf der Linie ist kein Rezept. Legen Sie unter „Einlernen“ eines an oder öffnen Sie eines unter „Einrichten“.</translation>
    </message>
    <message>
        <source>Press Check with test parts: it is due for this version, camera and shift.</source>
        <translation>Für diese Version, Kamera und Schicht ist die Kontrolle mit Testteilen fällig.</translation>
    </message>
    <message>
        <source>Inspecting: {}.</source>
        <translation>Geprüft wird: {}.</translation>
    </message>
    <message>
        <source>Press Source to choose a camera, a folder or a video.</source>
        <translation>Wählen Sie unter „Quelle“ eine Kamera, einen Ordner oder ein Video.</translation>
    </message>
    <message>
        <source>Press Start to inspect: {}.</source>
        <translation>Drücken Sie Start, um zu prüfen: {}.</translation>
    </message>
    <message>
        <source>HELD</source>
        <translation>GEHALTEN</translation>
    </message>
    <message>
        <source>LIVE</source>
        <translation>LIVE</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>Zuletzt</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>Gestoppt</translation>
    </message>
    <message>
        <source>The picture of this part is no longer kept.</source>
        <translation>Das Bild dieses Teils ist nicht mehr gespeichert.</translation>
    </message>
    <message>
        <source>Score {:.1f}, limit {:.1f}</source>
        <translation>Wert {:.1f}, Grenze {:.1f}</translation>
    </message>
    <message>
        <source>Last part: {}</source>
        <translation>Letztes Teil: {}</translation>
    </message>
    <message>
        <source>Not inspected</source>
        <translation>Nicht geprüft</translation>
    </message>
    <message>
        <source>Recipes</source>
        <translation>Rezepte</translation>
    </message>
    <message>
        <source>Camera and trigger</source>
        <translation>Kamera und Trigger</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>This station</source>
        <translation>Diese Station</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>The changes take effect when you press Save.</source>
        <translation>Die Änderungen gelten, sobald Sie Speichern drücken.</translation>
    </message>
    <message>
        <source>The settings are saved.</source>
        <translation>Die Einstellungen sind gespeichert.</translation>
    </message>
    <message>
        <source>No</source>
        <translation>Nein</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>Ja</translation>
    </message>
    <message>
        <source>Engineer&apos;s PIN</source>
        <translation>Einrichter-PIN</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>Entsperren</translation>
    </message>
    <message>
        <source>Recipes and settings are guarded. Enter the engineer&apos;s PIN.</source>
        <translation>Rezepte und Einstellungen sind geschützt. Geben Sie die Einrichter-PIN ein.</translation>
    </message>
    <message>
        <source>Who</source>
        <translation>Wer</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>Ereignis</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Einzelheiten</translation>
    </message>
    <message>
        <source>Every change and every alarm is logged. The newest come first.</source>
        <translation>Jede Änderung und jeder Alarm wird protokolliert, die neuesten zuerst.</translation>
    </message>
    <message>
        <source>Choose a source</source>
        <translation>Quelle wählen</translation>
    </message>
    <message>
        <source>Measure the delay</source>
        <translation>Verzögerung messen</translation>
    </message>
    <message>
        <source>As the recipe says</source>
        <translation>Wie im Rezept</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Automatisch</translation>
    </message>
    <message>
        <source>Every frame</source>
        <translation>Jedes Bild</translation>
    </message>
    <message>
        <source>Key or button</source>
        <translation>Taste</translation>
    </message>
    <message>
        <source>PLC</source>
        <translation>SPS</translation>
    </message>
    <message>
        <source>Camera&apos;s input</source>
        <translation>Kameraeingang</translation>
    </message>
    <message>
        <source>Delay after the trigger, ms</source>
        <translation>Verzögerung nach dem Trigger, ms</translation>
    </message>
    <message>
        <source>Deadline for a result, ms</source>
        <translation>Frist für ein Ergebnis, ms</translation>
    </message>
    <message>
        <source>Rejects in a row for an alarm</source>
        <translation>NG in Folge bis zum Alarm</translation>
    </message>
    <message>
        <source>A recipe that knows the empty belt triggers automatically. Any other judges every frame.</source>
        <translation>Ein Rezept, das das leere Band kennt, triggert automatisch. Jedes andere prüft jedes Bild.</translation>
    </message>
    <message>
        <source>Test the source</source>
        <translation>Quelle testen</translation>
    </message>
    <message>
        <source>Test the trigger</source>
        <translation>Trigger testen</translation>
    </message>
    <message>
        <source>Switched on</source>
        <translation>Eingeschaltet</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Port</translation>
    </message>
    <message>
        <source>Encrypted</source>
        <translation>Verschlüsselt</translation>
    </message>
    <message>
        <source>The PLC counts as lost after, s</source>
        <translation>SPS gilt als verloren nach, s</translation>
    </message>
    <message>
        <source>With 127.0.0.1 only this PC can connect. For a PLC, give this PC&apos;s address in the machine&apos;s network.</source>
        <translation>Mit 127.0.0.1 kann sich nur dieser PC verbinden. Für eine SPS nennen Sie die Adresse dieses PCs im Maschinennetz.</translation>
    </message>
    <message>
        <source>This PC&apos;s address</source>
        <translation>Adresse dieses PCs</translation>
    </message>
    <message>
        <source>Test the link</source>
        <translation>Verbindung testen</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>Topic</translation>
    </message>
    <message>
        <source>Certificate file</source>
        <translation>Zertifikatsdatei</translation>
    </message>
    <message>
        <source>Broker&apos;s address</source>
        <translation>Adresse des Brokers</translation>
    </message>
    <message>
        <source>Each result is sent to the broker under the topic and this station&apos;s name.</source>
        <translation>Jedes Ergebnis geht unter dem Topic und dem Namen dieser Station an den Broker.</translation>
    </message>
    <message>
        <source>Keep parts for, days</source>
        <translation>Teile aufbewahren, Tage</translation>
    </message>
    <message>
        <source>Keep pictures for, days</source>
        <translation>Bilder aufbewahren, Tage</translation>
    </message>
    <message>
        <source>Use at most, GB</source>
        <translation>Höchstens belegen, GB</translation>
    </message>
    <message>
        <source>Shifts begin at</source>
        <translation>Schichtbeginn</translation>
    </message>
    <message>
        <source>Every picture is kept while there is room. The plainest passes go first, and confirmed defects never.</source>
        <translation>Jedes Bild bleibt, solange Platz ist. Die unauffälligsten Gutteile gehen zuerst, bestätigte Fehler nie.</translation>
    </message>
    <message>
        <source>Test the disk</source>
        <translation>Festplatte testen</translation>
    </message>
    <message>
        <source>The two PINs differ.</source>
        <translation>Die beiden PINs sind verschieden.</translation>
    </message>
    <message>
        <source>The PIN is set.</source>
        <translation>Die PIN ist gesetzt.</translation>
    </message>
    <message>
        <source>There is no PIN now.</source>
        <translation>Es gibt jetzt keine PIN mehr.</translation>
    </message>
    <message>
        <source>New PIN, or nothing to remove it</source>
        <translation>Neue PIN, oder leer zum Entfernen</translation>
    </message>
    <message>
        <source>The same again</source>
        <translation>Noch einmal</translation>
    </message>
    <message>
        <source>Set the PIN</source>
        <translation>PIN setzen</translation>
    </message>
    <message>
        <source>Fit the screen</source>
        <translation>Passend zum Bildschirm</translation>
    </message>
    <message>
        <source>Station&apos;s name</source>
        <translation>Name der Station</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Wie das System</translation>
    </message>
    <message>
        <source>Size, from the next start</source>
        <translation>Größe, ab dem nächsten Start</translation>
    </message>
    <message>
        <source>Full screen</source>
        <translation>Vollbild</translation>
    </message>
    <message>
        <source>Start inspecting when the PC starts</source>
        <translation>Beim PC-Start gleich prüfen</translation>
    </message>
    <message>
        <source>Lock now</source>
        <translation>Jetzt sperren</translation>
    </message>
    <message>
        <source>German and Japanese were translated by a language model.</source>
        <translation>Deutsch und Japanisch wurden von einem Sprachmodell übersetzt.</translation>
    </message>
    <message>
        <source>PLC no.</source>
        <translation>SPS-Nr.</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>Gespeichert</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>Bilder</translation>
    </message>
    <message>
        <source>Who and why</source>
        <translation>Wer und warum</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>Versionen</translation>
    </message>
    <message>
        <source>Add a recipe</source>
        <translation>Rezept hinzufügen</translation>
    </message>
    <message>
        <source>Put on the line</source>
        <translation>Auf die Linie nehmen</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>Umbenennen</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>Duplizieren</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Go back to this version</source>
        <translation>Zu dieser Version zurück</translation>
    </message>
    <message>
        <source>on the line</source>
        <translation>auf der Linie</translation>
    </message>
    <message>
        <source>There are no recipes yet. Press Add a recipe to make or import one.</source>
        <translation>Es gibt noch keine Rezepte. Mit „Rezept hinzufügen“ legen Sie eines an oder importieren es.</translation>
    </message>
    <message>
        <source>Choose a recipe. To go back, choose one of its earlier versions.</source>
        <translation>Wählen Sie ein Rezept. Um zurückzugehen, wählen Sie eine frühere Version.</translation>
    </message>
    <message>
        <source>Import a recipe file</source>
        <translation>Rezeptdatei importieren</translation>
    </message>
    <message>
        <source>Open a recipe folder</source>
        <translation>Rezeptordner öffnen</translation>
    </message>
    <message>
        <source>Recipe name</source>
        <translation>Rezeptname</translation>
    </message>
    <message>
        <source>Give a number from 1 to 65535, or nothing.</source>
        <translation>Geben Sie eine Zahl von 1 bis 65535 ein, oder nichts.</translation>
    </message>
    <message>
        <source>damaged</source>
        <translation>beschädigt</translation>
    </message>
    <message>
        <source>too new</source>
        <translation>zu neu</translation>
    </message>
    <message>
        <source>Good: {}
Defects: {}</source>
        <translation>Gut: {}
Fehler: {}</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Vor</translation>
    </message>
    <message>
        <source>Saving needs at least {} pictures of good parts.</source>
        <translation>Zum Speichern sind mindestens {} Bilder von Gutteilen nötig.</translation>
    </message>
    <message>
        <source>Choose a camera</source>
        <translation>Kamera wählen</translation>
    </message>
    <message>
        <source>Live picture</source>
        <translation>Livebild</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>Auflösung</translation>
    </message>
    <message>
        <source>Forget the camera&apos;s settings</source>
        <translation>Kamerawerte verwerfen</translation>
    </message>
    <message>
        <source>Exposure</source>
        <translation>Belichtung</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>Verstärkung</translation>
    </message>
    <message>
        <source>The belt is empty now</source>
        <translation>Das Band ist jetzt leer</translation>
    </message>
    <message>
        <source>Draw the trigger&apos;s zone</source>
        <translation>Triggerzone zeichnen</translation>
    </message>
    <message>
        <source>No automatic trigger</source>
        <translation>Kein automatischer Trigger</translation>
    </message>
    <message>
        <source>Discard all changes</source>
        <translation>Alle Änderungen verwerfen</translation>
    </message>
    <message>
        <source>Name and camera</source>
        <translation>Name und Kamera</translation>
    </message>
    <message>
        <source>not adjustable</source>
        <translation>nicht einstellbar</translation>
    </message>
    <message>
        <source>Drag across the area, or tap two opposite corners.</source>
        <translation>Ziehen Sie über den Bereich oder tippen Sie auf zwei gegenüberliegende Ecken.</translation>
    </message>
    <message>
        <source>Name the recipe and choose a camera. If your pictures are files, go on to step 2.</source>
        <translation>Benennen Sie das Rezept und wählen Sie eine Kamera. Liegen die Bilder als Dateien vor, weiter mit Schritt 2.</translation>
    </message>
    <message>
        <source>To have parts found by themselves, clear the belt and press The belt is empty now. Then go to step 2.</source>
        <translation>Damit Teile von selbst erkannt werden, räumen Sie das Band und drücken „Das Band ist jetzt leer“. Dann weiter mit Schritt 2.</translation>
    </message>
    <message>
        <source>The empty belt is known. If more than one part is in view, draw a zone around one. Then go to step 2.</source>
        <translation>Das leere Band ist bekannt. Sind mehrere Teile im Bild, zeichnen Sie eine Zone um eines. Dann weiter mit Schritt 2.</translation>
    </message>
    <message>
        <source>Width and height, such as 1920x1080</source>
        <translation>Breite und Höhe, etwa 1920x1080</translation>
    </message>
    <message>
        <source>The camera&apos;s best</source>
        <translation>Die beste der Kamera</translation>
    </message>
    <message>
        <source>Another resolution</source>
        <translation>Andere Auflösung</translation>
    </message>
    <message>
        <source>Choose a folder of test pictures, with a sub-folder called good</source>
        <translation>Ordner mit Testbildern und Unterordner „good“ wählen</translation>
    </message>
    <message>
        <source>Test report</source>
        <translation>Abnahmebericht</translation>
    </message>
    <message>
        <source>Lower the limit</source>
        <translation>Grenze senken</translation>
    </message>
    <message>
        <source>Raise the limit</source>
        <translation>Grenze anheben</translation>
    </message>
    <message>
        <source>Use the suggested limit</source>
        <translation>Vorgeschlagene Grenze nehmen</translation>
    </message>
    <message>
        <source>Pictures in the chosen bar</source>
        <translation>Bilder im gewählten Balken</translation>
    </message>
    <message>
        <source>Reject limit</source>
        <translation>Grenzwert</translation>
    </message>
    <message>
        <source>Add good parts in step 2 first.</source>
        <translation>Fügen Sie zuerst in Schritt 2 Gutteile hinzu.</translation>
    </message>
    <message>
        <source>The parts have not been learned yet. Press this step&apos;s button to begin again.</source>
        <translation>Die Teile sind noch nicht eingelernt. Drücken Sie die Taste dieses Schritts, um neu zu beginnen.</translation>
    </message>
    <message>
        <source>The suggested limit suits most lines. Drag it to change it, or tap a bar to see its parts.</source>
        <translation>Die vorgeschlagene Grenze passt meist. Ziehen Sie sie zum Ändern, oder tippen Sie auf einen Balken, um seine Teile zu sehen.</translation>
    </message>
    <message>
        <source>Add pictures</source>
        <translation>Bilder hinzufügen</translation>
    </message>
    <message>
        <source>Select several</source>
        <translation>Mehrere wählen</translation>
    </message>
    <message>
        <source>Defect</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>Aufnehmen</translation>
    </message>
    <message>
        <source>Capture each triggered part</source>
        <translation>Jedes getriggerte Teil aufnehmen</translation>
    </message>
    <message>
        <source>Pass the parts one by one. Each is captured as it triggers.</source>
        <translation>Lassen Sie die Teile einzeln durchlaufen. Jedes wird beim Trigger aufgenommen.</translation>
    </message>
    <message>
        <source>Put one part after another in view, and press Capture for each.</source>
        <translation>Legen Sie ein Teil nach dem anderen ins Bild und drücken Sie jeweils Aufnehmen.</translation>
    </message>
    <message>
        <source>A folder</source>
        <translation>Ein Ordner</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>An unsorted folder, mostly good</source>
        <translation>Ein unsortierter Ordner, meist Gutteile</translation>
    </message>
    <message>
        <source>Accept the rest as good</source>
        <translation>Den Rest als gut übernehmen</translation>
    </message>
    <message>
        <source>Good parts</source>
        <translation>Gutteile</translation>
    </message>
    <message>
        <source>Unsorted: {}. The most suspicious come first. Mark the defects, then accept the rest as good.</source>
        <translation>Unsortiert: {}. Die auffälligsten stehen vorn. Markieren Sie die Fehler und übernehmen Sie den Rest als gut.</translation>
    </message>
    <message>
        <source>Add pictures of good parts, or drop them here: at least {}, and 50 or more if you can.</source>
        <translation>Fügen Sie Bilder von Gutteilen hinzu oder ziehen Sie sie hierher: mindestens {}, möglichst 50 oder mehr.</translation>
    </message>
    <message>
        <source>The most suspicious come first. Check that they are good, then go on, or press Check and save.</source>
        <translation>Die auffälligsten stehen vorn. Prüfen Sie, ob sie gut sind; dann weiter oder „Prüfen und speichern“.</translation>
    </message>
    <message>
        <source>blurred</source>
        <translation>unscharf</translation>
    </message>
    <message>
        <source>glare</source>
        <translation>Glanz</translation>
    </message>
    <message>
        <source>other</source>
        <translation>fremd</translation>
    </message>
    <message>
        <source>Add a few pictures of defective parts; five is a good start. This step is optional.</source>
        <translation>Fügen Sie einige Bilder fehlerhafter Teile hinzu; fünf sind ein guter Anfang. Dieser Schritt ist freiwillig.</translation>
    </message>
    <message>
        <source>Click the middle of each defect, and again to remove the mark.</source>
        <translation>Tippen Sie auf die Mitte jedes Fehlers; nochmals tippen entfernt die Marke.</translation>
    </message>
    <message>
        <source>no mark</source>
        <translation>ohne Marke</translation>
    </message>
    <message>
        <source>Draw an area to inspect</source>
        <translation>Prüfbereich zeichnen</translation>
    </message>
    <message>
        <source>Draw an area to ignore</source>
        <translation>Bereich ausblenden</translation>
    </message>
    <message>
        <source>Inspect the whole picture</source>
        <translation>Das ganze Bild prüfen</translation>
    </message>
    <message>
        <source>The part may lie anywhere</source>
        <translation>Das Teil darf beliebig liegen</translation>
    </message>
    <message>
        <source>Less detail</source>
        <translation>Weniger Detail</translation>
    </message>
    <message>
        <source>More detail</source>
        <translation>Mehr Detail</translation>
    </message>
    <message>
        <source>More detail finds smaller defects in large pictures, and takes longer.</source>
        <translation>Mehr Detail findet kleinere Fehler in großen Bildern und dauert länger.</translation>
    </message>
    <message>
        <source>Where to look</source>
        <translation>Prüfbereich</translation>
    </message>
    <message>
        <source>Detail: {}</source>
        <translation>Detailstufe: {}</translation>
    </message>
    <message>
        <source>This step is optional. Ignore what differs on every part, such as a serial number.</source>
        <translation>Dieser Schritt ist freiwillig. Blenden Sie aus, was bei jedem Teil anders ist, etwa eine Seriennummer.</translation>
    </message>
    <message>
        <source>On known parts</source>
        <translation>An bekannten Teilen</translation>
    </message>
    <message>
        <source>Good parts rejected</source>
        <translation>Gutteile abgewiesen</translation>
    </message>
    <message>
        <source>Defects missed</source>
        <translation>Fehler übersehen</translation>
    </message>
    <message>
        <source>Pictures whose verdict changes</source>
        <translation>Bilder, deren Urteil sich ändert</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>Ihr Name</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Save and use</source>
        <translation>Speichern und verwenden</translation>
    </message>
    <message>
        <source>Saving needs the engineer&apos;s PIN.</source>
        <translation>Zum Speichern ist die Einrichter-PIN nötig.</translation>
    </message>
    <message>
        <source>Press Save and use to put this recipe on the line.</source>
        <translation>Mit „Speichern und verwenden“ kommt dieses Rezept auf die Linie.</translation>
    </message>
    <message>
        <source>Both versions have judged the same pictures. If the new one is better, press Save and use.</source>
        <translation>Beide Versionen haben dieselben Bilder beurteilt. Ist die neue besser, drücken Sie „Speichern und verwenden“.</translation>
    </message>
    <message>
        <source>This takes &apos;{}&apos; off the line.</source>
        <translation>Damit wird „{}“ von der Linie genommen.</translation>
    </message>
    <message>
        <source>Verdicts that change: {}</source>
        <translation>Geänderte Urteile: {}</translation>
    </message>
    <message>
        <source>new</source>
        <translation>neu</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>No camera is on</source>
        <translation>Keine Kamera ist eingeschaltet</translation>
    </message>
    <message>
        <source>No pictures yet</source>
        <translation>Noch keine Bilder</translation>
    </message>
    <message>
        <source>The errors to expect appear here.</source>
        <translation>Hier erscheinen die zu erwartenden Fehlerraten.</translation>
    </message>
    <message>
        <source>Good parts rejected: {}
Defects missed: {}</source>
        <translation>Gutteile abgewiesen: {}
Fehler übersehen: {}</translation>
    </message>
    <message>
        <source>Score {}, limit {:.1f}</source>
        <translation>Wert {}, Grenze {:.1f}</translation>
    </message>
    <message>
        <source>not known yet</source>
        <translation>noch unbekannt</translation>
    </message>
    <message>
        <source>{} of {}, could reach {}</source>
        <translation>{} von {}, evtl. bis {}</translation>
    </message>
    <message>
        <source>FAULT</source>
        <translation>STÖRUNG</translation>
    </message>
    <message>
        <source>WAITING</source>
        <translation>WARTET</translation>
    </message>
    <message>
        <source>STOPPED</source>
        <translation>GESTOPPT</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Betrieb</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>Einrichten</translation>
    </message>
    <message>
        <source>List of keys</source>
        <translation>Liste der Tasten</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stopp</translation>
    </message>
    <message>
        <source>Parts are FAULT until you press Stop, and then Start.</source>
        <translation>Teile erhalten STÖRUNG, bis Sie Stopp und dann Start drücken.</translation>
    </message>
    <message>
        <source>No recipe on the line</source>
        <translation>Kein Rezept auf der Linie</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>Entwurf</translation>
    </message>
    <message>
        <source>{} connected</source>
        <translation>{} verbunden</translation>
    </message>
    <message>
        <source>REPLAY</source>
        <translation>WIEDERGABE</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures had a gap, in which parts may have gone by.</source>
        <translation>Die Kamerabilder hatten eine Lücke, in der Teile durchgelaufen sein können.</translation>
    </message>
    <message>
        <source>The camera has shown nothing new since the last part. Check that it is not frozen, or bring a new part.</source>
        <translation>Die Kamera zeigt seit dem letzten Teil nichts Neues. Prüfen Sie, ob sie eingefroren ist, oder legen Sie ein neues Teil ein.</translation>
    </message>
    <message>
        <source>The picture has {} x {} pixels, and this recipe needs {} x {}. Check the camera&apos;s resolution.</source>
        <translation>Das Bild hat {} x {} Pixel, das Rezept braucht {} x {}. Prüfen Sie die Auflösung der Kamera.</translation>
    </message>
    <message>
        <source>The OPC UA certificate is valid until {}. Delete {}, restart the station, and trust the new certificate in each client.</source>
        <translation>Das OPC-UA-Zertifikat ist bis {} gültig. Löschen Sie {}, starten Sie die Station neu und stufen Sie das neue Zertifikat in jedem Client als vertrauenswürdig ein.</translation>
    </message>
    <message>
        <source>The OPC UA certificate was renewed. Trust {} in each client.</source>
        <translation>Das OPC-UA-Zertifikat wurde erneuert. Stufen Sie {} in jedem Client als vertrauenswürdig ein.</translation>
    </message>
    <message>
        <source>The date has jumped by {:+.0f} days. Nothing was deleted for that. Check the PC&apos;s clock.</source>
        <translation>Das Datum ist um {:+.0f} Tage gesprungen. Deswegen wurde nichts gelöscht. Prüfen Sie die Uhr des PCs.</translation>
    </message>
    <message>
        <source>The history of parts {} to {} is missing or damaged. Restore it from a backup.</source>
        <translation>Der Verlauf der Teile {} bis {} fehlt oder ist beschädigt. Stellen Sie ihn aus einer Sicherung wieder her.</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures arrive later than the delay allows for. Measure it again in Setup.</source>
        <translation>Die Bilder kommen später an, als die Verzögerung vorsieht. Messen Sie sie unter Einrichten neu.</translation>
    </message>
    <message>
        <source>The camera gave no new picture at the time of the trigger. Check the camera and its network.</source>
        <translation>Die Kamera lieferte beim Trigger kein neues Bild. Prüfen Sie die Kamera und ihr Netzwerk.</translation>
    </message>
    <message>
        <source>Nothing in view has changed, so the camera may be frozen. Wave a hand in view and try again.</source>
        <translation>Im Bild hat sich nichts geändert, die Kamera könnte eingefroren sein. Bewegen Sie eine Hand durchs Bild und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Another version was saved meanwhile. Press Check and save to go on from it.</source>
        <translation>Inzwischen wurde eine andere Version gespeichert. Drücken Sie Prüfen und speichern, um auf ihr aufzubauen.</translation>
    </message>
    <message>
        <source>This could not be written to the audit log. {}</source>
        <translation>Dies konnte nicht ins Protokoll geschrieben werden. {}</translation>
    </message>
    <message>
        <source>It is a new recipe.</source>
        <translation>Es ist ein neues Rezept.</translation>
    </message>
    <message>
        <source>The limit is set by hand.</source>
        <translation>Die Grenze ist von Hand gesetzt.</translation>
    </message>
    <message>
        <source>Version {} was saved meanwhile, and its changes are included.</source>
        <translation>Inzwischen wurde Version {} gespeichert; ihre Änderungen sind enthalten.</translation>
    </message>
    <message>
        <source>Version {} is damaged, so this goes on from version {}. Add again what was taught since.</source>
        <translation>Version {} ist beschädigt, daher geht es mit Version {} weiter. Fügen Sie erneut hinzu, was seither eingelernt wurde.</translation>
    </message>
    <message>
        <source>It goes back to version {}.</source>
        <translation>Sie kehrt zu Version {} zurück.</translation>
    </message>
    <message>
        <source>It could not be compared with version {}.</source>
        <translation>Der Vergleich mit Version {} war nicht möglich.</translation>
    </message>
</context>
</TS>
