<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP">
<context>
    <name></name>
    <message>
        <source>What is in view is not the size of a part. Check that one whole part is in the picture.</source>
        <translation>写っている物の大きさがワークと違います。ワーク1個の全体が写るようにしてください。</translation>
    </message>
    <message>
        <source>No part stands out from the background. Check that a part is in view.</source>
        <translation>背景と区別できるワークがありません。ワークが写っているか確認してください。</translation>
    </message>
    <message>
        <source>More than one part is in view, and only one can be inspected. Space the parts out.</source>
        <translation>ワークが複数写っています。検査できるのは1個だけです。間隔を空けてください。</translation>
    </message>
    <message>
        <source>The part touches the edge of the picture. Bring the whole part into view.</source>
        <translation>ワークが画像の端にかかっています。全体が写るようにしてください。</translation>
    </message>
    <message>
        <source>Something went by without being inspected. Keep parts apart and hands out of view.</source>
        <translation>未検査のまま通過した物があります。ワークの間隔を空け、手を視野に入れないでください。</translation>
    </message>
    <message>
        <source>The camera has moved, or the parts lie elsewhere. Check its mount and the guides.</source>
        <translation>カメラまたはワークの位置がずれています。取り付けとガイドを確認してください。</translation>
    </message>
    <message>
        <source>Pictures are darker than when taught. Check the lamp and the lens.</source>
        <translation>学習時より画像が暗くなっています。照明とレンズを確認してください。</translation>
    </message>
    <message>
        <source>Pictures are brighter than when taught. Check the lamp, and keep daylight out.</source>
        <translation>学習時より画像が明るくなっています。照明を確認し、外光を遮ってください。</translation>
    </message>
    <message>
        <source>One side of the picture is darker than when taught. Check the lamp, and for shadows.</source>
        <translation>画像の片側が学習時より暗くなっています。照明と影を確認してください。</translation>
    </message>
    <message>
        <source>Pictures are out of focus. Clean the lens and check its focus.</source>
        <translation>ピントが合っていません。レンズを清掃し、ピントを確認してください。</translation>
    </message>
    <message>
        <source>Several parts in a row were rejected. Check the process, and that the recipe is right.</source>
        <translation>NGが連続しています。工程とレシピが正しいか確認してください。</translation>
    </message>
    <message>
        <source>Scores are creeping up. Check the parts; if they are good, add some to the recipe.</source>
        <translation>スコアが徐々に上がっています。ワークを確認し、良品であればレシピに追加してください。</translation>
    </message>
    <message>
        <source>A file</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>{}: {}. Check the path, the permissions and the free space, and that no program has it open.</source>
        <translation>{}: {}。パス、アクセス権、空き容量、および他のプログラムで開いていないかを確認してください。</translation>
    </message>
    <message>
        <source>The camera&apos;s address is incomplete. Write it as rtsp://USER:PASSWORD@HOST/PATH, in quotes.</source>
        <translation>カメラのアドレスが不完全です。rtsp://USER:PASSWORD@HOST/PATH の形で、引用符で囲んで入力してください。</translation>
    </message>
    <message>
        <source>There is no source {}. Give a folder, a video, a camera number, or an rtsp:// or http:// address.</source>
        <translation>入力 {} がありません。フォルダー、動画、カメラ番号、または rtsp:// か http:// のアドレスを指定してください。</translation>
    </message>
    <message>
        <source>A network camera&apos;s address begins with rtsp:// or http://.</source>
        <translation>ネットワークカメラのアドレスは rtsp:// または http:// で始まります。</translation>
    </message>
    <message>
        <source>Simulated line</source>
        <translation>模擬ライン</translation>
    </message>
    <message>
        <source>USB camera {}</source>
        <translation>USBカメラ {}</translation>
    </message>
    <message>
        <source>Video {}</source>
        <translation>動画 {}</translation>
    </message>
    <message>
        <source>Folder {}</source>
        <translation>フォルダー {}</translation>
    </message>
    <message>
        <source>Give the resolution as width and height, such as 1920x1080.</source>
        <translation>解像度は 1920x1080 のように幅と高さで指定してください。</translation>
    </message>
    <message>
        <source>Summing good parts</source>
        <translation>良品を集計中</translation>
    </message>
    <message>
        <source>In &apos;{}&apos; day and month could be either way round. Write it as 2027-01-31.</source>
        <translation>「{}」は月と日を区別できません。2027-01-31 の形で入力してください。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; is not a time. Write it as 2027-01-31 or 2027-01-31 14:00.</source>
        <translation>「{}」は日時ではありません。2027-01-31 または 2027-01-31 14:00 の形で入力してください。</translation>
    </message>
    <message>
        <source>Choosing settings</source>
        <translation>パラメーターを選択中</translation>
    </message>
    <message>
        <source>Checking left-out defects</source>
        <translation>学習から外した欠陥で確認中</translation>
    </message>
    <message>
        <source>The area {},{},{},{} reaches outside the {} x {} pictures. Give it as x,y,width,height within them.</source>
        <translation>領域 {},{},{},{} が {} x {} の画像からはみ出しています。画像内の x,y,幅,高さ を指定してください。</translation>
    </message>
    <message>
        <source>The ignored areas cover everything. Leave something to inspect.</source>
        <translation>除外領域が全体を覆っています。検査する範囲を残してください。</translation>
    </message>
    <message>
        <source>The picture is {} x {}, but this recipe was taught on {} x {}. Check the camera set-up and the recipe.</source>
        <translation>画像は {} x {} ですが、このレシピは {} x {} で学習されています。カメラ設定とレシピを確認してください。</translation>
    </message>
    <message>
        <source>The library {} is not installed. Install it with: {}</source>
        <translation>ライブラリ {} がありません。次のコマンドでインストールしてください: {}</translation>
    </message>
    <message>
        <source>{} is not a certificate file.</source>
        <translation>{} は証明書ファイルではありません。</translation>
    </message>
    <message>
        <source>The MQTT broker {}:{} cannot be reached. Check its address, the login and the certificate. {}</source>
        <translation>MQTTブローカー {}:{} に接続できません。アドレス、ログイン情報、証明書を確認してください。{}</translation>
    </message>
    <message>
        <source>The pass was taken back, since an alarm says that the station cannot see.</source>
        <translation>ステーションが撮像できないというアラームが出ているため、OK 判定を取り消しました。</translation>
    </message>
    <message>
        <source>{} cannot listen on {}:{}. Check the address, and that no other program uses the port.</source>
        <translation>{} は {}:{} で待ち受けできません。アドレスと、他のプログラムがポートを使っていないか確認してください。</translation>
    </message>
    <message>
        <source>The PLC is not heard on {}. Check the PLC and its cable.</source>
        <translation>{} でPLCからの通信がありません。PLCとケーブルを確認してください。</translation>
    </message>
    <message>
        <source>USB camera {} gives no pictures. Check its cable, and that no other program uses it.</source>
        <translation>USBカメラ {} から画像が届きません。ケーブルと、他のプログラムが使用していないか確認してください。</translation>
    </message>
    <message>
        <source>The camera {} gives no pictures. Check its cable, address and password.</source>
        <translation>カメラ {} から画像が届きません。ケーブル、アドレス、パスワードを確認してください。</translation>
    </message>
    <message>
        <source>There is no GenTL file {}. Give the .cti file from the camera&apos;s maker.</source>
        <translation>GenTLファイル {} がありません。カメラメーカーの .cti ファイルを指定してください。</translation>
    </message>
    <message>
        <source>The camera {} was not found. Check its cable, its power and its serial number.</source>
        <translation>カメラ {} が見つかりません。ケーブル、電源、シリアル番号を確認してください。</translation>
    </message>
    <message>
        <source>There are several cameras. Choose one of these serial numbers: {}</source>
        <translation>カメラが複数あります。次のシリアル番号から選んでください: {}</translation>
    </message>
    <message>
        <source>Several USB cameras have this name. Choose one of these: {}</source>
        <translation>同じ名前のUSBカメラが複数あります。次から選んでください: {}</translation>
    </message>
    <message>
        <source>The camera has no trigger input {}. Choose another input or another trigger.</source>
        <translation>カメラにトリガー入力 {} がありません。別の入力かトリガーを選んでください。</translation>
    </message>
    <message>
        <source>The pixel format {} cannot be read. Set the camera to Mono, Bayer or RGB.</source>
        <translation>ピクセル形式 {} は読み込めません。カメラを Mono、Bayer、RGB のいずれかに設定してください。</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures are larger than 200 MB. Lower its resolution.</source>
        <translation>カメラの画像が200 MBを超えています。解像度を下げてください。</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures arrive late. Check the network, or lower the camera&apos;s rate.</source>
        <translation>カメラの画像が遅れて届いています。ネットワークを確認するか、フレームレートを下げてください。</translation>
    </message>
    <message>
        <source>The camera has stopped answering. Check its cable and its power.</source>
        <translation>カメラの応答が止まりました。ケーブルと電源を確認してください。</translation>
    </message>
    <message>
        <source>The camera is frozen: it repeats one picture exactly. Switch it off and on.</source>
        <translation>カメラがフリーズし、同じ画像を繰り返しています。電源を入れ直してください。</translation>
    </message>
    <message>
        <source>The camera&apos;s driver failed, and is being started again. {}</source>
        <translation>カメラのドライバーに異常が発生したため、再起動しています。{}</translation>
    </message>
    <message>
        <source>The folder {} cannot be read: {}. Check the drive or the network.</source>
        <translation>フォルダー {} を読み込めません: {}。ドライブまたはネットワークを確認してください。</translation>
    </message>
    <message>
        <source>The file was not written to its end. Check the camera and its disk.</source>
        <translation>ファイルが最後まで書き込まれていません。カメラとそのディスクを確認してください。</translation>
    </message>
    <message>
        <source>Pictures were written over or removed before they could be read. Have the camera number its files.</source>
        <translation>読み込む前に画像が上書きまたは削除されました。カメラのファイル名に連番を付けてください。</translation>
    </message>
    <message>
        <source>This picture repeats an earlier one, so the camera is frozen. Switch it off and on.</source>
        <translation>以前と同じ画像です。カメラがフリーズしています。電源を入れ直してください。</translation>
    </message>
    <message>
        <source>{} cannot be played. Choose an MP4 or AVI file.</source>
        <translation>{} を再生できません。MP4またはAVIファイルを選んでください。</translation>
    </message>
    <message>
        <source>The video is cut off after {} of {} frames.</source>
        <translation>動画が {} / {} フレームで途切れています。</translation>
    </message>
    <message>
        <source>{} is among both the good and the defective pictures. Keep the two folders apart.</source>
        <translation>{} が良品と不良品の両方に含まれています。フォルダーを分けてください。</translation>
    </message>
    <message>
        <source>The recipe was taught on all the good pictures, so they prove nothing. Use other parts.</source>
        <translation>良品画像はすべて学習済みのため、評価に使えません。別のワークを使ってください。</translation>
    </message>
    <message>
        <source>The recipe was taught on all the defective pictures, so they prove nothing. Use other parts.</source>
        <translation>不良品画像はすべて学習済みのため、評価に使えません。別のワークを使ってください。</translation>
    </message>
    <message>
        <source>These good pictures look defective and were not learned from: {}.</source>
        <translation>次の良品画像は不良に見えるため、学習していません: {}。</translation>
    </message>
    <message>
        <source>These good pictures look unusual; check that they are good: {}.</source>
        <translation>次の良品画像は通常と異なります。良品か確認してください: {}。</translation>
    </message>
    <message>
        <source>These pictures seem to be of another product or camera: {}.</source>
        <translation>次の画像は別の品種またはカメラのもののようです: {}。</translation>
    </message>
    <message>
        <source>These pictures have more glare than the others: {}.</source>
        <translation>次の画像は他より白飛びが多くなっています: {}。</translation>
    </message>
    <message>
        <source>These pictures are blurred: {}.</source>
        <translation>次の画像はぼけています: {}。</translation>
    </message>
    <message>
        <source>These defects are hard to tell from good parts; add more like them: {}.</source>
        <translation>次の欠陥は良品と区別しにくいため、似た例を追加してください: {}。</translation>
    </message>
    <message>
        <source>The pictures are shrunk {:.0f} times, so these defects may be too small to see. Teach with detail {} (about {:.0f} times as long for each part), or with a smaller region.</source>
        <translation>画像を1/{:.0f}に縮小しているため、欠陥が小さすぎる可能性があります。精細度を {} にする（処理時間は約{:.0f}倍）か、領域を狭めてください。</translation>
    </message>
    <message>
        <source>Checking the verdicts</source>
        <translation>判定を確認中</translation>
    </message>
    <message>
        <source>{} was taught as a defect but is still {}:</source>
        <translation>{} は欠陥として学習しましたが、判定は {} のままです:</translation>
    </message>
    <message>
        <source>{} was taught as good but is still {}:</source>
        <translation>{} は良品として学習しましたが、判定は {} のままです:</translation>
    </message>
    <message>
        <source>score {:.1f}, limit {:.1f}. Check its label, or add more like it.</source>
        <translation>スコア {:.1f}、しきい値 {:.1f}。分類を確認するか、似た例を追加してください。</translation>
    </message>
    <message>
        <source>That change: good parts rejected {} → {}, defects missed {} → {}, limit {:.1f} → {:.1f}.</source>
        <translation>今回の変更: 過検出 {} → {}、見逃し {} → {}、しきい値 {:.1f} → {:.1f}。</translation>
    </message>
    <message>
        <source>Searching for cameras</source>
        <translation>カメラを検索中</translation>
    </message>
    <message>
        <source>No Basler camera was found. Check its cable and its power.</source>
        <translation>Baslerカメラが見つかりません。ケーブルと電源を確認してください。</translation>
    </message>
    <message>
        <source>Cameras found: {}. They are now in the list.</source>
        <translation>カメラが {} 台見つかり、一覧に追加されました。</translation>
    </message>
    <message>
        <source>Confirmed defects that it passes: {}.</source>
        <translation>確認済みの欠陥を {} 件見逃します。</translation>
    </message>
    <message>
        <source>The defects that were confirmed in the history could not be read.</source>
        <translation>履歴の確認済みの欠陥を読み取れませんでした。</translation>
    </message>
    <message>
        <source>The limit is looser.</source>
        <translation>しきい値が緩くなります。</translation>
    </message>
    <message>
        <source>It inspects another area.</source>
        <translation>検査領域が変わります。</translation>
    </message>
    <message>
        <source>The camera or the trigger is set up differently.</source>
        <translation>カメラまたはトリガーの設定が変わります。</translation>
    </message>
    <message>
        <source>Comparing versions</source>
        <translation>バージョンを比較中</translation>
    </message>
    <message>
        <source>part {}</source>
        <translation>ワーク {}</translation>
    </message>
    <message>
        <source>Starting the network</source>
        <translation>ニューラルネットワークを起動中</translation>
    </message>
    <message>
        <source>Noted in the history. There is no picture to teach from.</source>
        <translation>履歴に記録しました。学習に使える画像はありません。</translation>
    </message>
    <message>
        <source>Noted in the history, but not taught: &apos;{}&apos; is not the recipe that is open in Teach.</source>
        <translation>履歴に記録しましたが、学習には追加していません。「{}」は学習画面で開いているレシピではありません。</translation>
    </message>
    <message>
        <source>Part {} is in the draft. Press Check and save to put it to use.</source>
        <translation>ワーク {} を下書きに追加しました。「確認して保存」で反映されます。</translation>
    </message>
    <message>
        <source>The correction of part {} is taken back.</source>
        <translation>ワーク {} の修正を取り消しました。</translation>
    </message>
    <message>
        <source>The line still knows it: press Check and save.</source>
        <translation>ラインにはまだ反映されたままです。「確認して保存」を押してください。</translation>
    </message>
    <message>
        <source>The click at {:.0f}, {:.0f} on {} is outside the inspected area. Remove the click, or change the regions and ignored areas.</source>
        <translation>位置 {:.0f}, {:.0f} のマーク（{}）が検査領域の外にあります。マークを消すか、領域を変更してください。</translation>
    </message>
    <message>
        <source>The demo</source>
        <translation>デモ</translation>
    </message>
    <message>
        <source>Photographing simulated parts</source>
        <translation>模擬ワークを撮影中</translation>
    </message>
    <message>
        <source>A PIN has 4 to 12 digits.</source>
        <translation>PINは4～12桁の数字です。</translation>
    </message>
    <message>
        <source>Too many wrong PINs. Wait half a minute.</source>
        <translation>PINの誤りが続きました。30秒お待ちください。</translation>
    </message>
    <message>
        <source>That is not the engineer&apos;s PIN.</source>
        <translation>管理者PINが違います。</translation>
    </message>
    <message>
        <source>This needs the engineer&apos;s PIN. Press Setup to enter it.</source>
        <translation>管理者PINが必要です。「設定」で入力してください。</translation>
    </message>
    <message>
        <source>Inspecting</source>
        <translation>検査中</translation>
    </message>
    <message>
        <source>Cover the lens quickly on NOW:</source>
        <translation>「今」でレンズを素早く覆ってください:</translation>
    </message>
    <message>
        <source>Uncover it quickly on NOW:</source>
        <translation>「今」で覆いを素早く外してください:</translation>
    </message>
    <message>
        <source>The three delays differ: {} ms. Try again; if they still do, the network is too slow.</source>
        <translation>3 回の遅延がばらついています: {} ms。もう一度試してください。同じ場合はネットワークが遅すぎます。</translation>
    </message>
    <message>
        <source>NOW</source>
        <translation>今</translation>
    </message>
    <message>
        <source>The picture did not change. Cover the whole lens with a hand or a card, and try again.</source>
        <translation>画像が変化しませんでした。手やカードでレンズ全体を覆って、もう一度試してください。</translation>
    </message>
    <message>
        <source>The camera is not answering.</source>
        <translation>カメラが応答しません。</translation>
    </message>
    <message>
        <source>The source is not answering. Check the network.</source>
        <translation>入力が応答しません。ネットワークを確認してください。</translation>
    </message>
    <message>
        <source>The source failed ({}). The log has the details.</source>
        <translation>入力に異常が発生しました（{}）。詳細はログを参照してください。</translation>
    </message>
    <message>
        <source>Reading good parts</source>
        <translation>良品を読み込み中</translation>
    </message>
    <message>
        <source>Reading parts for the limit</source>
        <translation>しきい値用のワークを読み込み中</translation>
    </message>
    <message>
        <source>Reading moved copies</source>
        <translation>位置をずらした画像を読み込み中</translation>
    </message>
    <message>
        <source>Fitting</source>
        <translation>学習中</translation>
    </message>
    <message>
        <source>Too few good parts: the {} pictures show only {}, since near-identical pictures count as one part. Photograph at least {} different good parts; 50 or more are better.</source>
        <translation>良品が足りません。ほぼ同じ画像は1個と数えるため、{} 枚で {} 個分です。異なる良品を {} 個以上、できれば50個以上撮影してください。</translation>
    </message>
    <message>
        <source>{} could not be used. {}</source>
        <translation>{} 枚は使えませんでした。{}</translation>
    </message>
    <message>
        <source>Too few good pictures: {}. Add at least {}; 50 or more are better.{}</source>
        <translation>良品画像が {} 枚しかありません。{} 枚以上、できれば50枚以上追加してください。{}</translation>
    </message>
    <message>
        <source>The picture did not arrive whole. Check the camera&apos;s cable.</source>
        <translation>画像が完全には届きませんでした。カメラのケーブルを確認してください。</translation>
    </message>
    <message>
        <source>The inspection failed ({}). The log has the details.</source>
        <translation>検査に失敗しました（{}）。詳細はログを参照してください。</translation>
    </message>
    <message>
        <source>The score could not be worked out. Restart the station, or teach again.</source>
        <translation>スコアを計算できませんでした。装置を再起動するか、学習し直してください。</translation>
    </message>
    <message>
        <source>The picture is too blurred to judge. Check the focus, the lens and the exposure time.</source>
        <translation>画像がぼけていて判定できません。ピント、レンズ、露光時間を確認してください。</translation>
    </message>
    <message>
        <source>Something else is in view, at {:.0f}, {:.0f}. Take it away, and keep the parts apart.</source>
        <translation>座標 {:.0f}, {:.0f} に別の物が写っています。取り除き、ワークの間隔を空けてください。</translation>
    </message>
    <message>
        <source>Much darker than the good parts. Check the lamp.</source>
        <translation>良品より大幅に暗くなっています。照明を確認してください。</translation>
    </message>
    <message>
        <source>Much brighter than the good parts. Check the lamp.</source>
        <translation>良品より大幅に明るくなっています。照明を確認してください。</translation>
    </message>
    <message>
        <source>Left out {}: {}</source>
        <translation>{} を除外しました: {}</translation>
    </message>
    <message>
        <source>There are {} pictures, and a recipe takes {} at most. Choose fewer.</source>
        <translation>画像が {} 枚あります。レシピの上限は {} 枚です。減らしてください。</translation>
    </message>
    <message>
        <source>Adding pictures</source>
        <translation>画像を追加中</translation>
    </message>
    <message>
        <source>No picture in {} can be read. {}</source>
        <translation>{} には読み込める画像がありません。{}</translation>
    </message>
    <message>
        <source>That number belongs to &apos;{}&apos;.</source>
        <translation>その番号は「{}」で使われています。</translation>
    </message>
    <message>
        <source>There is a recipe called &apos;{}&apos; already. Choose another name.</source>
        <translation>「{}」というレシピは既にあります。別の名前にしてください。</translation>
    </message>
    <message>
        <source>Saved as {}</source>
        <translation>{} に保存しました</translation>
    </message>
    <message>
        <source>The line is running. Press Stop first.</source>
        <translation>運転中です。先に「停止」を押してください。</translation>
    </message>
    <message>
        <source>Done.</source>
        <translation>完了しました。</translation>
    </message>
    <message>
        <source>Not inspected, since the station is being taught.</source>
        <translation>学習中のため検査していません。</translation>
    </message>
    <message>
        <source>The inspection stopped answering. If this goes on, restart the station.</source>
        <translation>検査処理の応答が止まりました。続く場合は装置を再起動してください。</translation>
    </message>
    <message>
        <source>Overrun: this part came before the station was ready. Slow the line, or space the parts out.</source>
        <translation>オーバーラン: 準備ができる前にワークが来ました。速度を下げるか、間隔を空けてください。</translation>
    </message>
    <message>
        <source>The station was stopped before this part was inspected.</source>
        <translation>このワークを検査する前に停止されました。</translation>
    </message>
    <message>
        <source>No picture came in time after the trigger. Check the camera.</source>
        <translation>トリガー後、時間内に画像が届きませんでした。カメラを確認してください。</translation>
    </message>
    <message>
        <source>Overrun: the inspection missed its deadline. Close other programs, or allow more time.</source>
        <translation>オーバーラン: 検査が制限時間を超えました。他のプログラムを閉じるか、制限時間を延ばしてください。</translation>
    </message>
    <message>
        <source>{} parts in a row could not be inspected. {}</source>
        <translation>{} 個連続で検査できませんでした。{}</translation>
    </message>
    <message>
        <source>This recipe was not taught on this camera. Run {} good parts to confirm its limit, or teach again.</source>
        <translation>このレシピは別のカメラで学習されています。良品を {} 個流してしきい値を確認するか、学習し直してください。</translation>
    </message>
    <message>
        <source>The camera takes {} x {}, as the recipe was taught. Teach again to change that.</source>
        <translation>カメラは学習時と同じ {} x {} で撮影します。変更するには学習し直してください。</translation>
    </message>
    <message>
        <source>resolution</source>
        <translation>解像度</translation>
    </message>
    <message>
        <source>pixel format</source>
        <translation>ピクセル形式</translation>
    </message>
    <message>
        <source>exposure</source>
        <translation>露光</translation>
    </message>
    <message>
        <source>gain</source>
        <translation>ゲイン</translation>
    </message>
    <message>
        <source>white balance</source>
        <translation>ホワイトバランス</translation>
    </message>
    <message>
        <source>focus</source>
        <translation>フォーカス</translation>
    </message>
    <message>
        <source>The camera does not let the station lock its {}. Fix them in the camera&apos;s own set-up.</source>
        <translation>このカメラでは次の項目を固定できません: {}。カメラ側の設定で固定してください。</translation>
    </message>
    <message>
        <source>There are {} more warnings in the log.</source>
        <translation>他に {} 件の警告がログにあります。</translation>
    </message>
    <message>
        <source>Take these parts off the line: {}</source>
        <translation>次のワークをラインから取り除いてください: {}</translation>
    </message>
    <message>
        <source>The array is {}. Give uint8 or uint16, as grey or RGB.</source>
        <translation>配列が {} です。uint8 または uint16 のグレーかRGBを渡してください。</translation>
    </message>
    <message>
        <source>The recipe {} was taught on {}, and must be recalibrated from its pictures for {}. That failed; copy the whole recipe folder, or teach it again. {}</source>
        <translation>レシピ {} は {} で学習されたため、{} 用に再調整が必要ですが、失敗しました。フォルダー全体をコピーするか、学習し直してください。{}</translation>
    </message>
    <message>
        <source>Recalibrating: {}</source>
        <translation>再調整: {}</translation>
    </message>
    <message>
        <source>Run a part that is known to be good. When it is on screen, press This is the test part.</source>
        <translation>良品と分かっているワークを流し、表示されたら「これがテスト品」を押してください。</translation>
    </message>
    <message>
        <source>Now run a part that is known to be bad. When it is on screen, press This is the test part.</source>
        <translation>次に不良と分かっているワークを流し、表示されたら「これがテスト品」を押してください。</translation>
    </message>
    <message>
        <source>Press Start first.</source>
        <translation>先に「開始」を押してください。</translation>
    </message>
    <message>
        <source>No test part has been inspected yet.</source>
        <translation>テスト品はまだ検査されていません。</translation>
    </message>
    <message>
        <source>The check has passed: the good part was OK and the bad part NG.</source>
        <translation>点検に合格しました。良品はOK、不良品はNGでした。</translation>
    </message>
    <message>
        <source>The check has FAILED: the good part was {} and the bad part {}. Stop, and call the engineer.</source>
        <translation>点検に不合格です。良品は {}、不良品は {} でした。停止して管理者を呼んでください。</translation>
    </message>
    <message>
        <source>The check has timed out, and parts are counted again.</source>
        <translation>点検は時間切れで終了しました。ワークのカウントを再開しています。</translation>
    </message>
    <message>
        <source>The camera needs a delay of {} ms, and {} ms are set. Each part must stay in view for that long.</source>
        <translation>カメラに必要な遅延は {} ms で、設定は {} ms です。その間、部品を視野内に留めてください。</translation>
    </message>
    <message>
        <source>Only a network camera has a delay to measure. Choose one first.</source>
        <translation>遅延を測定できるのはネットワークカメラだけです。先に選んでください。</translation>
    </message>
    <message>
        <source>Choose a source first.</source>
        <translation>先に入力を選んでください。</translation>
    </message>
    <message>
        <source>The folder can be read, and holds {} pictures.</source>
        <translation>フォルダーを読み込めます。画像は {} 枚です。</translation>
    </message>
    <message>
        <source>Waiting for pictures</source>
        <translation>画像を待っています</translation>
    </message>
    <message>
        <source>The source works.</source>
        <translation>入力は正常です。</translation>
    </message>
    <message>
        <source>Waiting for a part</source>
        <translation>ワークを待っています</translation>
    </message>
    <message>
        <source>No trigger came. Pass a part, and check the wiring or the PLC&apos;s program.</source>
        <translation>トリガーがありませんでした。ワークを流し、配線またはPLCのプログラムを確認してください。</translation>
    </message>
    <message>
        <source>The trigger works.</source>
        <translation>トリガーは正常です。</translation>
    </message>
    <message>
        <source>Switch it on first.</source>
        <translation>先に有効にしてください。</translation>
    </message>
    <message>
        <source>Waiting for the other side</source>
        <translation>相手の応答を待っています</translation>
    </message>
    <message>
        <source>The link works.</source>
        <translation>通信は正常です。</translation>
    </message>
    <message>
        <source>The history can be written. It takes {:.1f} GB, and {:.1f} GB are free.</source>
        <translation>履歴を書き込めます。使用量は {:.1f} GB、空きは {:.1f} GB です。</translation>
    </message>
    <message>
        <source>Looking at the pictures</source>
        <translation>画像を確認中</translation>
    </message>
    <message>
        <source>None of the good pictures can be used. {}</source>
        <translation>使える良品画像がありません。{}</translation>
    </message>
    <message>
        <source>The empty belt cannot be used. Show it again, with the zone inside the picture.</source>
        <translation>空のコンベアの画像を使えません。ゾーンを画像内に収めて、登録し直してください。</translation>
    </message>
    <message>
        <source>The part stands out from the empty belt in only {} of {} pictures, so the automatic trigger would miss it. Change the belt&apos;s colour, the light or the zone, and show the empty belt again.</source>
        <translation>ワークを空のコンベアと区別できた画像は {} 枚（全 {} 枚中）のみで、自動トリガーでは見逃します。コンベアの色、照明、ゾーンのいずれかを変更し、空のコンベアを登録し直してください。</translation>
    </message>
    <message>
        <source>the disk is not answering</source>
        <translation>ディスクが応答しません</translation>
    </message>
    <message>
        <source>The history cannot be written: {}. Check the disk and its free space.</source>
        <translation>履歴を書き込めません: {}。ディスクと空き容量を確認してください。</translation>
    </message>
    <message>
        <source>The disk is nearly full, so no pictures are kept. Inspection goes on. Free some disk space.</source>
        <translation>ディスクの空きが少ないため、画像を保存しません。検査は続けます。空きを確保してください。</translation>
    </message>
    <message>
        <source>{} pictures of rejects could not be kept. Check the disk.</source>
        <translation>NG画像 {} 枚を保存できませんでした。ディスクを確認してください。</translation>
    </message>
    <message>
        <source>The inspection is not answering.</source>
        <translation>検査処理が応答しません。</translation>
    </message>
    <message>
        <source>Files that were in the folder already are judged as backlog. Review has them; the PLC is not told.</source>
        <translation>フォルダーに元からあったファイルは滞留分として判定します。履歴に残りますが、PLC には送りません。</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>書き出し中</translation>
    </message>
    <message>
        <source>A draft could not be read. Its captured pictures are in {} until you delete {}.</source>
        <translation>下書きを読み込めませんでした。撮影した画像は {} にあり、{} を削除するまで残ります。</translation>
    </message>
    <message>
        <source>Choose a folder with a sub-folder called good, and others with the defects.</source>
        <translation>good という名前のサブフォルダーと、不良品のサブフォルダーを含むフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>Shift report</source>
        <translation>シフト報告書</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合計</translation>
    </message>
    <message>
        <source>Yield</source>
        <translation>良品率</translation>
    </message>
    <message>
        <source>SIMULATED</source>
        <translation>模擬</translation>
    </message>
    <message>
        <source>Yield over time</source>
        <translation>良品率の推移</translation>
    </message>
    <message>
        <source>Rejects by defect name</source>
        <translation>欠陥名別のNG数</translation>
    </message>
    <message>
        <source>not named</source>
        <translation>名前なし</translation>
    </message>
    <message>
        <source>Latest rejects</source>
        <translation>直近のNG</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>ログ</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>氏名</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日付</translation>
    </message>
    <message>
        <source>Signature</source>
        <translation>署名</translation>
    </message>
    <message>
        <source>Choose a recipe and a source first.</source>
        <translation>先にレシピと入力を選んでください。</translation>
    </message>
    <message>
        <source>{} has no hardware trigger. Choose another trigger.</source>
        <translation>{} にはハードウェアトリガーがありません。別のトリガーを選んでください。</translation>
    </message>
    <message>
        <source>The PLC cannot trigger, since no link to it is on. Switch on Modbus or OPC UA.</source>
        <translation>通信が無効のため、PLCからトリガーできません。Modbus または OPC UA を有効にしてください。</translation>
    </message>
    <message>
        <source>The camera was not ready yet.</source>
        <translation>カメラの準備ができていませんでした。</translation>
    </message>
    <message>
        <source>No recipe has that number.</source>
        <translation>その番号のレシピはありません。</translation>
    </message>
    <message>
        <source>The PLC asked for recipe {}, which cannot be opened. {}</source>
        <translation>PLCが指定したレシピ {} を開けません。{}</translation>
    </message>
    <message>
        <source>A recipe takes at most {} defect pictures and {} pictures in all, and this one has {} and {}. Remove some.</source>
        <translation>レシピの上限は欠陥画像 {} 枚、合計 {} 枚です。現在は {} 枚と {} 枚です。減らしてください。</translation>
    </message>
    <message>
        <source>Reading defects</source>
        <translation>欠陥を読み込み中</translation>
    </message>
    <message>
        <source>The clicked picture {} cannot be used. {}</source>
        <translation>マークした画像 {} は使えません。{}</translation>
    </message>
    <message>
        <source>Scoring left-out parts, round {} of {}</source>
        <translation>学習から外したワークを採点中（{} / {}）</translation>
    </message>
    <message>
        <source>Choose a camera in step 1 first.</source>
        <translation>先に手順1でカメラを選んでください。</translation>
    </message>
    <message>
        <source>The good pictures were taken with other settings. Take them again.</source>
        <translation>良品画像は別の設定で撮影されています。撮影し直してください。</translation>
    </message>
    <message>
        <source>The camera has no resolution of {} x {}. It now takes {} x {}.</source>
        <translation>このカメラには {} x {} の解像度がありません。{} x {} で撮影します。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; has changes that are not saved. Save or discard them first.</source>
        <translation>「{}」に未保存の変更があります。先に保存するか破棄してください。</translation>
    </message>
    <message>
        <source>Give your name and the reason for this version. Both go into the log.</source>
        <translation>氏名と変更理由を入力してください。ログに記録されます。</translation>
    </message>
    <message>
        <source>That failed ({}). The log has the details.</source>
        <translation>失敗しました（{}）。詳細はログを参照してください。</translation>
    </message>
    <message>
        <source>The station is busy. Try again in a moment.</source>
        <translation>処理中です。少し待ってからやり直してください。</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>コピー中</translation>
    </message>
    <message>
        <source>{} is damaged, or is not an exported recipe. Export it again.</source>
        <translation>{} は壊れているか、書き出したレシピではありません。書き出し直してください。</translation>
    </message>
    <message>
        <source>There is too little room on the disk for {}.</source>
        <translation>{} を保存する空き容量がありません。</translation>
    </message>
    <message>
        <source>{} was exported by a newer ISM Desktop. Update this PC.</source>
        <translation>{} は新しいバージョンの ISM Desktop でエクスポートされました。このPCを更新してください。</translation>
    </message>
    <message>
        <source>Preparing the network for this PC (once)</source>
        <translation>このPC用にニューラルネットワークを準備中（初回のみ）</translation>
    </message>
    <message>
        <source>The network could not be prepared for OpenVINO. The log says why; try installing again.</source>
        <translation>OpenVINO用の準備に失敗しました。原因はログにあります。再インストールしてください。</translation>
    </message>
    <message>
        <source>A station is already open on {}. Close it, or give this one its own ISM_DESKTOP_HOME.</source>
        <translation>{} は別の装置が使用中です。終了するか、別の ISM_DESKTOP_HOME を指定してください。</translation>
    </message>
    <message>
        <source>&apos;{}&apos; cannot be a recipe&apos;s name. Use up to 60 letters, digits, spaces and dashes.</source>
        <translation>「{}」はレシピ名に使えません。文字、数字、空白、ハイフンで60文字以内にしてください。</translation>
    </message>
    <message>
        <source>{} was saved by a newer ISM Desktop (format {}). Update this PC.</source>
        <translation>{} は新しい ISM Desktop（形式 {}）で保存されています。このPCを更新してください。</translation>
    </message>
    <message>
        <source>{} was written by a newer ISM Desktop (schema {}). Update this PC.</source>
        <translation>{} は新しい ISM Desktop（スキーマ {}）で書かれています。このPCを更新してください。</translation>
    </message>
    <message>
        <source>The history {} cannot be read: {}. Restore it from a backup, or move it away.</source>
        <translation>履歴 {} を読み込めません: {}。バックアップから戻すか、別の場所に移してください。</translation>
    </message>
    <message>
        <source>There is no folder or file {}. Check the path.</source>
        <translation>フォルダーまたはファイル {} がありません。パスを確認してください。</translation>
    </message>
    <message>
        <source>The folder {} has no pictures. Choose one with PNG, JPEG, BMP or TIFF files.</source>
        <translation>フォルダー {} に画像がありません。PNG、JPEG、BMP、TIFF のあるフォルダーを選んでください。</translation>
    </message>
    <message>
        <source>The file is larger than {} GB. Use a smaller picture.</source>
        <translation>ファイルが {} GB を超えています。小さい画像を使ってください。</translation>
    </message>
    <message>
        <source>The file cannot be read: {}. Check that it is there and readable.</source>
        <translation>ファイルを読み込めません: {}。存在とアクセス権を確認してください。</translation>
    </message>
    <message>
        <source>The file holds several pictures. Save each as a file of its own.</source>
        <translation>ファイルに複数の画像が入っています。1 枚ずつ別のファイルに保存してください。</translation>
    </message>
    <message>
        <source>The file is cut off or damaged. Take or copy the picture again.</source>
        <translation>ファイルが途切れているか壊れています。撮影またはコピーし直してください。</translation>
    </message>
    <message>
        <source>The picture has more than {} megapixels. Use a smaller picture.</source>
        <translation>画像が {} メガピクセルを超えています。小さい画像を使ってください。</translation>
    </message>
    <message>
        <source>The file is empty. Take or copy the picture again.</source>
        <translation>ファイルが空です。撮影またはコピーし直してください。</translation>
    </message>
    <message>
        <source>The file is damaged, or is not a PNG, JPEG, BMP, TIFF or WebP picture.</source>
        <translation>ファイルが壊れているか、PNG、JPEG、BMP、TIFF、WebP の画像ではありません。</translation>
    </message>
    <message>
        <source>The picture has values that are not numbers from 0 to 65535. Save it with 8 or 16 bits.</source>
        <translation>画像に 0～65535 以外の値があります。8ビットまたは16ビットで保存してください。</translation>
    </message>
    <message>
        <source>{} needs the network {}, which this ISM Desktop does not have. Update this PC.</source>
        <translation>{} にはネットワーク {} が必要ですが、この ISM Desktop にはありません。このPCを更新してください。</translation>
    </message>
    <message>
        <source>{} needs {} scales, and this ISM Desktop runs one. Update this PC.</source>
        <translation>{} には {} 段階の解像度が必要ですが、この ISM Desktop は1段階のみ対応しています。このPCを更新してください。</translation>
    </message>
    <message>
        <source>The file has changed since it was added. Add it again.</source>
        <translation>追加後にファイルが変更されました。追加し直してください。</translation>
    </message>
    <message>
        <source>There is no recipe in {}. Check the path, or teach one first.</source>
        <translation>{} にレシピがありません。パスを確認するか、先に学習してください。</translation>
    </message>
    <message>
        <source>The recipe {} has no version {}. Its latest is {}.</source>
        <translation>レシピ {} にバージョン {} はありません。最新は {} です。</translation>
    </message>
    <message>
        <source>Version {} of the recipe {} is damaged: {}. Copy the recipe from a backup, use an earlier version, or teach it again.</source>
        <translation>バージョン {}（レシピ {}）が壊れています: {}。バックアップか以前のバージョンを使うか、学習し直してください。</translation>
    </message>
    <message>
        <source>{} exists and is not a recipe. Name a new or empty folder for the recipe.</source>
        <translation>{} は既にあり、レシピではありません。新しいフォルダーか空のフォルダーを指定してください。</translation>
    </message>
    <message>
        <source>Saving pictures</source>
        <translation>画像を保存中</translation>
    </message>
    <message>
        <source>Somebody else has just saved a version of &apos;{}&apos;, so this one was not saved. Try again.</source>
        <translation>他の人が「{}」のバージョンを保存したため、このバージョンは保存されませんでした。もう一度お試しください。</translation>
    </message>
    <message>
        <source>give the host alone, since the port has its own setting</source>
        <translation>ホストのみを指定してください。ポートは別の設定です</translation>
    </message>
    <message>
        <source>A network camera&apos;s pictures arrive late, so a trigger could get the part before. Measure the delay in Setup, or state it as trigger_delay_ms.</source>
        <translation>ネットワークカメラの画像は遅れて届くため、トリガーで前の部品が写るおそれがあります。設定で遅延を測定するか、trigger_delay_ms を指定してください。</translation>
    </message>
    <message>
        <source>give the times at which shifts begin, such as 06:00, 14:00, 22:00</source>
        <translation>シフトの開始時刻を 06:00, 14:00, 22:00 のように入力してください</translation>
    </message>
    <message>
        <source>There is no setting {}.</source>
        <translation>{} という設定はありません。</translation>
    </message>
    <message>
        <source>That is no value for {}: {}.</source>
        <translation>{} に使えない値です: {}。</translation>
    </message>
    <message>
        <source>It is damaged or holds other weights.</source>
        <translation>壊れているか、別の重みです。</translation>
    </message>
    <message>
        <source>It does not exist.</source>
        <translation>ファイルがありません。</translation>
    </message>
    <message>
        <source>ISM_DESKTOP_WEIGHTS names the file {}. {} Get it from {}</source>
        <translation>ISM_DESKTOP_WEIGHTS の指定は {} です。{} 入手先: {}</translation>
    </message>
    <message>
        <source>The network&apos;s weights are damaged.</source>
        <translation>ネットワークの重みが壊れています。</translation>
    </message>
    <message>
        <source>The network&apos;s weights are missing.</source>
        <translation>ネットワークの重みがありません。</translation>
    </message>
    <message>
        <source>{} The download failed ({}). Connect to the internet, or get {} on another PC and save it as {}</source>
        <translation>{} ダウンロードに失敗しました（{}）。インターネットに接続するか、別のPCで {} を入手して {} に保存してください</translation>
    </message>
    <message>
        <source>The downloaded weights {} fail their checksum. Try again, or get them from {}</source>
        <translation>ダウンロードした重み {} のチェックサムが合いません。やり直すか、{} から入手してください</translation>
    </message>
    <message>
        <source>Downloading the network&apos;s weights (MB)</source>
        <translation>ネットワークの重みをダウンロード中（MB）</translation>
    </message>
    <message>
        <source>Something went wrong in the window ({}). The log has the details.</source>
        <translation>画面で問題が発生しました（{}）。詳細はログを参照してください。</translation>
    </message>
    <message>
        <source>Serial number, if there are several cameras</source>
        <translation>シリアル番号（カメラが複数ある場合）</translation>
    </message>
    <message>
        <source>Address, such as rtsp://192.168.0.90/stream</source>
        <translation>アドレス（例: rtsp://192.168.0.90/stream）</translation>
    </message>
    <message>
        <source>User</source>
        <translation>ユーザー名</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>パスワード</translation>
    </message>
    <message>
        <source>Network camera</source>
        <translation>ネットワークカメラ</translation>
    </message>
    <message>
        <source>Search for Basler cameras</source>
        <translation>Baslerカメラを検索</translation>
    </message>
    <message>
        <source>GenICam camera</source>
        <translation>GenICamカメラ</translation>
    </message>
    <message>
        <source>Watch a folder</source>
        <translation>フォルダーを監視</translation>
    </message>
    <message>
        <source>Replay a folder</source>
        <translation>フォルダーを再生</translation>
    </message>
    <message>
        <source>Video file</source>
        <translation>動画ファイル</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>キャンセル</translation>
    </message>
    <message>
        <source>was good</source>
        <translation>良品だった</translation>
    </message>
    <message>
        <source>defect</source>
        <translation>欠陥</translation>
    </message>
    <message>
        <source>This was good</source>
        <translation>これは良品</translation>
    </message>
    <message>
        <source>This is a defect</source>
        <translation>これは欠陥</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Click the defect in the picture.</source>
        <translation>画像の欠陥をタップしてください。</translation>
    </message>
    <message>
        <source>Yield {:.1%} since {}</source>
        <translation>良品率 {:.1%}（{} 以降）</translation>
    </message>
    <message>
        <source>{} frames skipped</source>
        <translation>{} フレーム省略</translation>
    </message>
    <message>
        <source>{:.0f} parts a minute, {:.0f} ms per part</source>
        <translation>毎分 {:.0f} 個、1個あたり {:.0f} ms</translation>
    </message>
    <message>
        <source>This shift</source>
        <translation>現在のシフト</translation>
    </message>
    <message>
        <source>Last shift</source>
        <translation>前のシフト</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>今日</translation>
    </message>
    <message>
        <source>7 days</source>
        <translation>7日間</translation>
    </message>
    <message>
        <source>30 days</source>
        <translation>30日間</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>全期間</translation>
    </message>
    <message>
        <source>From, to</source>
        <translation>期間を指定</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>日時</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>シフト</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>レシピ</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>All verdicts</source>
        <translation>すべての判定</translation>
    </message>
    <message>
        <source>not corrected</source>
        <translation>修正なし</translation>
    </message>
    <message>
        <source>Correction</source>
        <translation>修正</translation>
    </message>
    <message>
        <source>Any correction</source>
        <translation>修正を問わない</translation>
    </message>
    <message>
        <source>Lot</source>
        <translation>ロット</translation>
    </message>
    <message>
        <source>Part no.</source>
        <translation>番号</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>クリア</translation>
    </message>
    <message>
        <source>Shift {}</source>
        <translation>シフト {}</translation>
    </message>
    <message>
        <source>All shifts</source>
        <translation>全シフト</translation>
    </message>
    <message>
        <source>All recipes</source>
        <translation>全レシピ</translation>
    </message>
    <message>
        <source>A part number has only digits.</source>
        <translation>ワーク番号は数字だけで入力してください。</translation>
    </message>
    <message>
        <source>From, such as 2027-01-31 06:00</source>
        <translation>開始（例: 2027-01-31 06:00）</translation>
    </message>
    <message>
        <source>To, such as 2027-02-01</source>
        <translation>終了（例: 2027-02-01）</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>デモを試す</translation>
    </message>
    <message>
        <source>Make a new recipe</source>
        <translation>新しいレシピを作る</translation>
    </message>
    <message>
        <source>Open a recipe</source>
        <translation>レシピを開く</translation>
    </message>
    <message>
        <source>Watch it inspect a simulated line. No camera is needed.</source>
        <translation>模擬ラインの検査を見られます。カメラは不要です。</translation>
    </message>
    <message>
        <source>Show it good parts and click a few defects. It takes about five minutes.</source>
        <translation>良品を見せて、欠陥をいくつかタップします。5分ほどでできます。</translation>
    </message>
    <message>
        <source>Use a recipe that was taught on this PC or on another.</source>
        <translation>このPCまたは別のPCで学習したレシピを使います。</translation>
    </message>
    <message>
        <source>Welcome. Choose how to begin.</source>
        <translation>ようこそ。始め方を選んでください。</translation>
    </message>
    <message>
        <source>Letter keys are off while you type in a field.</source>
        <translation>入力欄に入力している間は、文字キーの操作は無効です。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>進行状況</translation>
    </message>
    <message>
        <source>Acknowledge</source>
        <translation>確認</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>開く</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>Near limit</source>
        <translation>しきい値付近</translation>
    </message>
    <message>
        <source>Over limit</source>
        <translation>しきい値超え</translation>
    </message>
    <message>
        <source>Score trend</source>
        <translation>スコアの推移</translation>
    </message>
    <message>
        <source>Limit {:.1f}</source>
        <translation>しきい値 {:.1f}</translation>
    </message>
    <message>
        <source>Scores of good parts and defects</source>
        <translation>良品と欠陥のスコア</translation>
    </message>
    <message>
        <source>Good</source>
        <translation>良品</translation>
    </message>
    <message>
        <source>Defects</source>
        <translation>欠陥</translation>
    </message>
    <message>
        <source>Recent rejects</source>
        <translation>直近のNG</translation>
    </message>
    <message>
        <source>Recent rejects appear here</source>
        <translation>直近のNGがここに表示されます</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>番号</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>スコア</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>しきい値</translation>
    </message>
    <message>
        <source>Parts</source>
        <translation>ワーク</translation>
    </message>
    <message>
        <source>Defect name</source>
        <translation>欠陥名</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>ヒートマップ</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>新しい方</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>古い方</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>グラフ</translation>
    </message>
    <message>
        <source>Check and save</source>
        <translation>確認して保存</translation>
    </message>
    <message>
        <source>Export CSV</source>
        <translation>CSV出力</translation>
    </message>
    <message>
        <source>Export with pictures</source>
        <translation>画像付きで出力</translation>
    </message>
    <message>
        <source>Previous part</source>
        <translation>前のワーク</translation>
    </message>
    <message>
        <source>Next part</source>
        <translation>次のワーク</translation>
    </message>
    <message>
        <source>Parts: {}</source>
        <translation>{} 個</translation>
    </message>
    <message>
        <source>The charts count production parts that pass the filters.</source>
        <translation>グラフは、条件に合う生産ワークを集計しています。</translation>
    </message>
    <message>
        <source>No part matches. Change this filter: {}.</source>
        <translation>該当するワークがありません。次の条件を変更してください: {}。</translation>
    </message>
    <message>
        <source>Choose a part to see it as it was judged.</source>
        <translation>ワークを選ぶと、判定時の状態を表示します。</translation>
    </message>
    <message>
        <source>No parts have been inspected yet.</source>
        <translation>まだ検査したワークはありません。</translation>
    </message>
    <message>
        <source>Choose a folder to save in</source>
        <translation>保存先のフォルダーを選択</translation>
    </message>
    <message>
        <source>version {}</source>
        <translation>第{}版</translation>
    </message>
    <message>
        <source>TEST</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>Teach</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>BACKLOG</source>
        <translation>滞留分</translation>
    </message>
    <message>
        <source>Lot {}</source>
        <translation>ロット {}</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Hold picture</source>
        <translation>画像を保持</translation>
    </message>
    <message>
        <source>Trigger</source>
        <translation>トリガー</translation>
    </message>
    <message>
        <source>Check with test parts</source>
        <translation>テスト品で点検</translation>
    </message>
    <message>
        <source>This is the test part</source>
        <translation>これがテスト品</translation>
    </message>
    <message>
        <source>There is no recipe on the line. Press Teach to make one, or Setup to open one.</source>
        <translation>使用中のレシピがありません。「学習」で作るか、「設定」で開いてください。</translation>
    </message>
    <message>
        <source>Press Check with test parts: it is due for this version, camera and shift.</source>
        <translation>このバージョン、カメラ、シフトは未点検です。「テスト品で点検」を押してください。</translation>
    </message>
    <message>
        <source>Inspecting: {}.</source>
        <translation>検査中: {}。</translation>
    </message>
    <message>
        <source>Press Source to choose a camera, a folder or a video.</source>
        <translation>「入力」を押して、カメラ、フォルダー、動画のいずれかを選んでください。</translation>
    </message>
    <message>
        <source>Press Start to inspect: {}.</source>
        <translation>「開始」を押すと検査します: {}。</translation>
    </message>
    <message>
        <source>HELD</source>
        <translation>保持中</translation>
    </message>
    <message>
        <source>LIVE</source>
        <translation>ライブ</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最後</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>停止中</translation>
    </message>
    <message>
        <source>The picture of this part is no longer kept.</source>
        <translation>このワークの画像は保存されていません。</translation>
    </message>
    <message>
        <source>Score {:.1f}, limit {:.1f}</source>
        <translation>スコア {:.1f}、しきい値 {:.1f}</translation>
    </message>
    <message>
        <source>Last part: {}</source>
        <translation>最後のワーク: {}</translation>
    </message>
    <message>
        <source>Not inspected</source>
        <translation>未検査</translation>
    </message>
    <message>
        <source>Recipes</source>
        <translation>レシピ</translation>
    </message>
    <message>
        <source>Camera and trigger</source>
        <translation>カメラとトリガー</translation>
    </message>
    <message>
        <source>History</source>
        <translation>履歴</translation>
    </message>
    <message>
        <source>This station</source>
        <translation>この装置</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>The changes take effect when you press Save.</source>
        <translation>「保存」を押すと変更が反映されます。</translation>
    </message>
    <message>
        <source>The settings are saved.</source>
        <translation>設定を保存しました。</translation>
    </message>
    <message>
        <source>No</source>
        <translation>いいえ</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>はい</translation>
    </message>
    <message>
        <source>Engineer&apos;s PIN</source>
        <translation>管理者PIN</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>解除</translation>
    </message>
    <message>
        <source>Recipes and settings are guarded. Enter the engineer&apos;s PIN.</source>
        <translation>レシピと設定は保護されています。管理者PINを入力してください。</translation>
    </message>
    <message>
        <source>Who</source>
        <translation>操作者</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>イベント</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>詳細</translation>
    </message>
    <message>
        <source>Every change and every alarm is logged. The newest come first.</source>
        <translation>すべての変更とアラームを記録しています。新しい順です。</translation>
    </message>
    <message>
        <source>Choose a source</source>
        <translation>入力を選ぶ</translation>
    </message>
    <message>
        <source>Measure the delay</source>
        <translation>遅延を測定</translation>
    </message>
    <message>
        <source>As the recipe says</source>
        <translation>レシピに従う</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Every frame</source>
        <translation>全フレーム</translation>
    </message>
    <message>
        <source>Key or button</source>
        <translation>キーまたはボタン</translation>
    </message>
    <message>
        <source>PLC</source>
        <translation>PLC</translation>
    </message>
    <message>
        <source>Camera&apos;s input</source>
        <translation>カメラの入力端子</translation>
    </message>
    <message>
        <source>Delay after the trigger, ms</source>
        <translation>トリガー後の遅延（ms）</translation>
    </message>
    <message>
        <source>Deadline for a result, ms</source>
        <translation>判定の制限時間（ms）</translation>
    </message>
    <message>
        <source>Rejects in a row for an alarm</source>
        <translation>アラームにする連続NG数</translation>
    </message>
    <message>
        <source>A recipe that knows the empty belt triggers automatically. Any other judges every frame.</source>
        <translation>空のコンベアを登録したレシピは自動でトリガーします。それ以外は全フレームを判定します。</translation>
    </message>
    <message>
        <source>Test the source</source>
        <translation>入力をテスト</translation>
    </message>
    <message>
        <source>Test the trigger</source>
        <translation>トリガーをテスト</translation>
    </message>
    <message>
        <source>Switched on</source>
        <translation>有効</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>ポート</translation>
    </message>
    <message>
        <source>Encrypted</source>
        <translation>暗号化</translation>
    </message>
    <message>
        <source>The PLC counts as lost after, s</source>
        <translation>PLC切断とみなす時間（秒）</translation>
    </message>
    <message>
        <source>With 127.0.0.1 only this PC can connect. For a PLC, give this PC&apos;s address in the machine&apos;s network.</source>
        <translation>127.0.0.1 ではこのPCからしか接続できません。PLCと接続するには、設備ネットワークでのこのPCのアドレスを指定してください。</translation>
    </message>
    <message>
        <source>This PC&apos;s address</source>
        <translation>このPCのアドレス</translation>
    </message>
    <message>
        <source>Test the link</source>
        <translation>通信をテスト</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>トピック</translation>
    </message>
    <message>
        <source>Certificate file</source>
        <translation>証明書ファイル</translation>
    </message>
    <message>
        <source>Broker&apos;s address</source>
        <translation>ブローカーのアドレス</translation>
    </message>
    <message>
        <source>Each result is sent to the broker under the topic and this station&apos;s name.</source>
        <translation>各結果を、トピックと装置名を付けてブローカーに送信します。</translation>
    </message>
    <message>
        <source>Keep parts for, days</source>
        <translation>結果の保存日数</translation>
    </message>
    <message>
        <source>Keep pictures for, days</source>
        <translation>画像の保存日数</translation>
    </message>
    <message>
        <source>Use at most, GB</source>
        <translation>使用量の上限（GB）</translation>
    </message>
    <message>
        <source>Shifts begin at</source>
        <translation>シフトの開始時刻</translation>
    </message>
    <message>
        <source>Every picture is kept while there is room. The plainest passes go first, and confirmed defects never.</source>
        <translation>空きがある限りすべての画像を保存します。明らかな良品から先に削除し、確認済みの欠陥は削除しません。</translation>
    </message>
    <message>
        <source>Test the disk</source>
        <translation>ディスクをテスト</translation>
    </message>
    <message>
        <source>The two PINs differ.</source>
        <translation>2つのPINが一致しません。</translation>
    </message>
    <message>
        <source>The PIN is set.</source>
        <translation>PINを設定しました。</translation>
    </message>
    <message>
        <source>There is no PIN now.</source>
        <translation>PINを解除しました。</translation>
    </message>
    <message>
        <source>New PIN, or nothing to remove it</source>
        <translation>新しいPIN（空欄で解除）</translation>
    </message>
    <message>
        <source>The same again</source>
        <translation>もう一度入力</translation>
    </message>
    <message>
        <source>Set the PIN</source>
        <translation>PINを設定</translation>
    </message>
    <message>
        <source>Fit the screen</source>
        <translation>画面に合わせる</translation>
    </message>
    <message>
        <source>Station&apos;s name</source>
        <translation>装置名</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>言語</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>システムに従う</translation>
    </message>
    <message>
        <source>Size, from the next start</source>
        <translation>表示倍率（再起動後）</translation>
    </message>
    <message>
        <source>Full screen</source>
        <translation>全画面</translation>
    </message>
    <message>
        <source>Start inspecting when the PC starts</source>
        <translation>PCの起動時に検査を開始</translation>
    </message>
    <message>
        <source>Lock now</source>
        <translation>今すぐロック</translation>
    </message>
    <message>
        <source>German and Japanese were translated by a language model.</source>
        <translation>ドイツ語と日本語は言語モデルによる翻訳です。</translation>
    </message>
    <message>
        <source>PLC no.</source>
        <translation>PLC番号</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>保存日時</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>Who and why</source>
        <translation>担当者と理由</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>バージョン</translation>
    </message>
    <message>
        <source>Add a recipe</source>
        <translation>レシピを追加</translation>
    </message>
    <message>
        <source>Put on the line</source>
        <translation>ラインで使う</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>名前を変更</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>複製</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>書き出す</translation>
    </message>
    <message>
        <source>Go back to this version</source>
        <translation>この版に戻す</translation>
    </message>
    <message>
        <source>on the line</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>There are no recipes yet. Press Add a recipe to make or import one.</source>
        <translation>レシピがまだありません。「レシピを追加」で作成または読み込みができます。</translation>
    </message>
    <message>
        <source>Choose a recipe. To go back, choose one of its earlier versions.</source>
        <translation>レシピを選んでください。元に戻すには、以前の版を選びます。</translation>
    </message>
    <message>
        <source>Import a recipe file</source>
        <translation>レシピファイルを読み込む</translation>
    </message>
    <message>
        <source>Open a recipe folder</source>
        <translation>レシピのフォルダーを開く</translation>
    </message>
    <message>
        <source>Recipe name</source>
        <translation>レシピ名</translation>
    </message>
    <message>
        <source>Give a number from 1 to 65535, or nothing.</source>
        <translation>1～65535 の番号を入力するか、空欄にしてください。</translation>
    </message>
    <message>
        <source>damaged</source>
        <translation>破損</translation>
    </message>
    <message>
        <source>too new</source>
        <translation>要更新</translation>
    </message>
    <message>
        <source>Good: {}
Defects: {}</source>
        <translation>良品: {}
欠陥: {}</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>やり直す</translation>
    </message>
    <message>
        <source>Saving needs at least {} pictures of good parts.</source>
        <translation>保存には良品の画像が {} 枚以上必要です。</translation>
    </message>
    <message>
        <source>Choose a camera</source>
        <translation>カメラを選ぶ</translation>
    </message>
    <message>
        <source>Live picture</source>
        <translation>ライブ表示</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>解像度</translation>
    </message>
    <message>
        <source>Forget the camera&apos;s settings</source>
        <translation>カメラ設定を破棄</translation>
    </message>
    <message>
        <source>Exposure</source>
        <translation>露光</translation>
    </message>
    <message>
        <source>Gain</source>
        <translation>ゲイン</translation>
    </message>
    <message>
        <source>The belt is empty now</source>
        <translation>空のコンベアを登録</translation>
    </message>
    <message>
        <source>Draw the trigger&apos;s zone</source>
        <translation>ゾーンを描く</translation>
    </message>
    <message>
        <source>No automatic trigger</source>
        <translation>自動トリガー解除</translation>
    </message>
    <message>
        <source>Discard all changes</source>
        <translation>すべての変更を破棄</translation>
    </message>
    <message>
        <source>Name and camera</source>
        <translation>名前とカメラ</translation>
    </message>
    <message>
        <source>not adjustable</source>
        <translation>調整できません</translation>
    </message>
    <message>
        <source>Drag across the area, or tap two opposite corners.</source>
        <translation>範囲をドラッグするか、対角の2点をタップしてください。</translation>
    </message>
    <message>
        <source>Name the recipe and choose a camera. If your pictures are files, go on to step 2.</source>
        <translation>レシピに名前を付け、カメラを選んでください。画像ファイルを使う場合は手順2へ進みます。</translation>
    </message>
    <message>
        <source>To have parts found by themselves, clear the belt and press The belt is empty now. Then go to step 2.</source>
        <translation>ワークを自動で検出するには、コンベアを空にして「空のコンベアを登録」を押します。その後、手順2へ進みます。</translation>
    </message>
    <message>
        <source>The empty belt is known. If more than one part is in view, draw a zone around one. Then go to step 2.</source>
        <translation>空のコンベアを登録しました。ワークが複数写る場合は、1個を囲むゾーンを描きます。その後、手順2へ進みます。</translation>
    </message>
    <message>
        <source>Width and height, such as 1920x1080</source>
        <translation>幅と高さ（例: 1920x1080）</translation>
    </message>
    <message>
        <source>The camera&apos;s best</source>
        <translation>カメラの最高解像度</translation>
    </message>
    <message>
        <source>Another resolution</source>
        <translation>その他の解像度</translation>
    </message>
    <message>
        <source>Choose a folder of test pictures, with a sub-folder called good</source>
        <translation>good サブフォルダーを含むテスト画像のフォルダーを選択</translation>
    </message>
    <message>
        <source>Test report</source>
        <translation>評価レポート</translation>
    </message>
    <message>
        <source>Lower the limit</source>
        <translation>しきい値を下げる</translation>
    </message>
    <message>
        <source>Raise the limit</source>
        <translation>しきい値を上げる</translation>
    </message>
    <message>
        <source>Use the suggested limit</source>
        <translation>推奨しきい値を使う</translation>
    </message>
    <message>
        <source>Pictures in the chosen bar</source>
        <translation>選んだ棒に含まれる画像</translation>
    </message>
    <message>
        <source>Reject limit</source>
        <translation>しきい値</translation>
    </message>
    <message>
        <source>Add good parts in step 2 first.</source>
        <translation>先に手順2で良品を追加してください。</translation>
    </message>
    <message>
        <source>The parts have not been learned yet. Press this step&apos;s button to begin again.</source>
        <translation>まだ学習が済んでいません。この手順のボタンを押すと再開します。</translation>
    </message>
    <message>
        <source>The suggested limit suits most lines. Drag it to change it, or tap a bar to see its parts.</source>
        <translation>通常は推奨しきい値のままで使えます。ドラッグで変更でき、棒をタップするとその画像を表示します。</translation>
    </message>
    <message>
        <source>Add pictures</source>
        <translation>画像を追加</translation>
    </message>
    <message>
        <source>Select several</source>
        <translation>複数選択</translation>
    </message>
    <message>
        <source>Defect</source>
        <translation>欠陥</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>撮影</translation>
    </message>
    <message>
        <source>Capture each triggered part</source>
        <translation>トリガーごとに撮影</translation>
    </message>
    <message>
        <source>Pass the parts one by one. Each is captured as it triggers.</source>
        <translation>ワークを1個ずつ流してください。トリガーのたびに撮影します。</translation>
    </message>
    <message>
        <source>Put one part after another in view, and press Capture for each.</source>
        <translation>ワークを1個ずつ置き、そのたびに「撮影」を押してください。</translation>
    </message>
    <message>
        <source>A folder</source>
        <translation>フォルダー</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>ファイル</translation>
    </message>
    <message>
        <source>An unsorted folder, mostly good</source>
        <translation>未分類のフォルダー（大半が良品）</translation>
    </message>
    <message>
        <source>Accept the rest as good</source>
        <translation>残りをすべて良品にする</translation>
    </message>
    <message>
        <source>Good parts</source>
        <translation>良品</translation>
    </message>
    <message>
        <source>Unsorted: {}. The most suspicious come first. Mark the defects, then accept the rest as good.</source>
        <translation>未分類: {} 枚。疑わしい順に並んでいます。欠陥を選び出し、残りを良品にしてください。</translation>
    </message>
    <message>
        <source>Add pictures of good parts, or drop them here: at least {}, and 50 or more if you can.</source>
        <translation>良品の画像を追加するか、ここにドロップしてください。{} 枚以上、できれば50枚以上必要です。</translation>
    </message>
    <message>
        <source>The most suspicious come first. Check that they are good, then go on, or press Check and save.</source>
        <translation>疑わしい順に並んでいます。良品か確かめてから、次の手順へ進むか「確認して保存」を押してください。</translation>
    </message>
    <message>
        <source>blurred</source>
        <translation>ぼけ</translation>
    </message>
    <message>
        <source>glare</source>
        <translation>白飛び</translation>
    </message>
    <message>
        <source>other</source>
        <translation>別品種</translation>
    </message>
    <message>
        <source>Add a few pictures of defective parts; five is a good start. This step is optional.</source>
        <translation>不良品の画像を何枚か追加してください。まずは5枚が目安です。この手順は省略できます。</translation>
    </message>
    <message>
        <source>Click the middle of each defect, and again to remove the mark.</source>
        <translation>欠陥の中心をタップしてください。もう一度タップするとマークが消えます。</translation>
    </message>
    <message>
        <source>no mark</source>
        <translation>マークなし</translation>
    </message>
    <message>
        <source>Draw an area to inspect</source>
        <translation>検査領域を描く</translation>
    </message>
    <message>
        <source>Draw an area to ignore</source>
        <translation>除外領域を描く</translation>
    </message>
    <message>
        <source>Inspect the whole picture</source>
        <translation>画像全体を検査する</translation>
    </message>
    <message>
        <source>The part may lie anywhere</source>
        <translation>ワークの位置と向きが不定</translation>
    </message>
    <message>
        <source>Less detail</source>
        <translation>精細度を下げる</translation>
    </message>
    <message>
        <source>More detail</source>
        <translation>精細度を上げる</translation>
    </message>
    <message>
        <source>More detail finds smaller defects in large pictures, and takes longer.</source>
        <translation>精細度を上げると、大きな画像の小さな欠陥を検出できますが、時間がかかります。</translation>
    </message>
    <message>
        <source>Where to look</source>
        <translation>検査領域</translation>
    </message>
    <message>
        <source>Detail: {}</source>
        <translation>精細度: {}</translation>
    </message>
    <message>
        <source>This step is optional. Ignore what differs on every part, such as a serial number.</source>
        <translation>この手順は省略できます。シリアル番号など、ワークごとに異なる部分は除外してください。</translation>
    </message>
    <message>
        <source>On known parts</source>
        <translation>既知のワークで</translation>
    </message>
    <message>
        <source>Good parts rejected</source>
        <translation>過検出</translation>
    </message>
    <message>
        <source>Defects missed</source>
        <translation>見逃し</translation>
    </message>
    <message>
        <source>Pictures whose verdict changes</source>
        <translation>判定が変わる画像</translation>
    </message>
    <message>
        <source>Your name</source>
        <translation>氏名</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Save and use</source>
        <translation>保存して使う</translation>
    </message>
    <message>
        <source>Saving needs the engineer&apos;s PIN.</source>
        <translation>保存には管理者PINが必要です。</translation>
    </message>
    <message>
        <source>Press Save and use to put this recipe on the line.</source>
        <translation>「保存して使う」を押すと、このレシピをラインで使います。</translation>
    </message>
    <message>
        <source>Both versions have judged the same pictures. If the new one is better, press Save and use.</source>
        <translation>同じ画像を新旧の版で判定しました。新しい版で良ければ「保存して使う」を押してください。</translation>
    </message>
    <message>
        <source>This takes &apos;{}&apos; off the line.</source>
        <translation>「{}」はラインから外れます。</translation>
    </message>
    <message>
        <source>Verdicts that change: {}</source>
        <translation>判定が変わる画像: {} 枚</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>拡大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>縮小</translation>
    </message>
    <message>
        <source>No camera is on</source>
        <translation>カメラは停止しています</translation>
    </message>
    <message>
        <source>No pictures yet</source>
        <translation>画像がありません</translation>
    </message>
    <message>
        <source>The errors to expect appear here.</source>
        <translation>予想される誤判定率がここに表示されます。</translation>
    </message>
    <message>
        <source>Good parts rejected: {}
Defects missed: {}</source>
        <translation>過検出: {}
見逃し: {}</translation>
    </message>
    <message>
        <source>Score {}, limit {:.1f}</source>
        <translation>スコア {}、しきい値 {:.1f}</translation>
    </message>
    <message>
        <source>not known yet</source>
        <translation>まだ不明</translation>
    </message>
    <message>
        <source>{} of {}, could reach {}</source>
        <translation>{} / {}、最大 {} の可能性</translation>
    </message>
    <message>
        <source>FAULT</source>
        <translation>異常</translation>
    </message>
    <message>
        <source>WAITING</source>
        <translation>待機中</translation>
    </message>
    <message>
        <source>STOPPED</source>
        <translation>停止中</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>運転</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>履歴</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>設定</translation>
    </message>
    <message>
        <source>List of keys</source>
        <translation>キー一覧</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>開始</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Parts are FAULT until you press Stop, and then Start.</source>
        <translation>「停止」を押してから「開始」を押すまで、判定は「異常」になります。</translation>
    </message>
    <message>
        <source>No recipe on the line</source>
        <translation>使用中のレシピなし</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>下書き</translation>
    </message>
    <message>
        <source>{} connected</source>
        <translation>{} 接続中</translation>
    </message>
    <message>
        <source>REPLAY</source>
        <translation>再生</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures had a gap, in which parts may have gone by.</source>
        <translation>カメラの画像が途切れました。その間にワークが通過した可能性があります。</translation>
    </message>
    <message>
        <source>The camera has shown nothing new since the last part. Check that it is not frozen, or bring a new part.</source>
        <translation>前の部品から画像に変化がありません。カメラがフリーズしていないか確認するか、新しい部品を置いてください。</translation>
    </message>
    <message>
        <source>The picture has {} x {} pixels, and this recipe needs {} x {}. Check the camera&apos;s resolution.</source>
        <translation>画像は {} x {} 画素ですが、このレシピには {} x {} 画素が必要です。カメラの解像度を確認してください。</translation>
    </message>
    <message>
        <source>The OPC UA certificate is valid until {}. Delete {}, restart the station, and trust the new certificate in each client.</source>
        <translation>OPC UA 証明書の有効期限は {} です。{} を削除してステーションを再起動し、各クライアントで新しい証明書を信頼済みにしてください。</translation>
    </message>
    <message>
        <source>The OPC UA certificate was renewed. Trust {} in each client.</source>
        <translation>OPC UA 証明書を更新しました。各クライアントで {} を信頼済みにしてください。</translation>
    </message>
    <message>
        <source>The date has jumped by {:+.0f} days. Nothing was deleted for that. Check the PC&apos;s clock.</source>
        <translation>日付が {:+.0f} 日ずれました。これによる削除は行っていません。PC の時計を確認してください。</translation>
    </message>
    <message>
        <source>The history of parts {} to {} is missing or damaged. Restore it from a backup.</source>
        <translation>部品 {}～{} の履歴が見つからないか、破損しています。バックアップから復元してください。</translation>
    </message>
    <message>
        <source>The camera&apos;s pictures arrive later than the delay allows for. Measure it again in Setup.</source>
        <translation>画像の到着が設定した遅延より遅れています。設定で測定し直してください。</translation>
    </message>
    <message>
        <source>The camera gave no new picture at the time of the trigger. Check the camera and its network.</source>
        <translation>トリガーの時点でカメラから新しい画像が届きませんでした。カメラとネットワークを確認してください。</translation>
    </message>
    <message>
        <source>Nothing in view has changed, so the camera may be frozen. Wave a hand in view and try again.</source>
        <translation>画像に変化がなく、カメラがフリーズしている可能性があります。視野内で手を振ってから、もう一度試してください。</translation>
    </message>
    <message>
        <source>Another version was saved meanwhile. Press Check and save to go on from it.</source>
        <translation>その間に別のバージョンが保存されました。「確認して保存」を押すと、そのバージョンから続行します。</translation>
    </message>
    <message>
        <source>This could not be written to the audit log. {}</source>
        <translation>ログに書き込めませんでした。{}</translation>
    </message>
    <message>
        <source>It is a new recipe.</source>
        <translation>新しいレシピです。</translation>
    </message>
    <message>
        <source>The limit is set by hand.</source>
        <translation>しきい値が手動で設定されています。</translation>
    </message>
    <message>
        <source>Version {} was saved meanwhile, and its changes are included.</source>
        <translation>その間にバージョン {} が保存されました。その変更も含まれています。</translation>
    </message>
    <message>
        <source>Version {} is damaged, so this goes on from version {}. Add again what was taught since.</source>
        <translation>バージョン {} が破損しているため、バージョン {} から続行します。その後に学習した内容をもう一度追加してください。</translation>
    </message>
    <message>
        <source>It goes back to version {}.</source>
        <translation>バージョン {} に戻します。</translation>
    </message>
    <message>
        <source>It could not be compared with version {}.</source>
        <translation>バージョン {} と比較できませんでした。</translation>
    </message>
</context>
</TS>
