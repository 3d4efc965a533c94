# Articles in the markup of well-known dictionaries. The words are our own.
# A sense is "part of speech | label | meaning | explanation", and then its examples, each with its translation.
- name: Oxford's 8th edition
  html: |
    <link rel="stylesheet" href="o8.css"><script>show("a<b")</script><span class="entry"><span class="h-g"><span class="top-g">
    <span class="h">har·bor</span><span class="ei-g"><span class="z_ei-g">/</span><a href="sound://uk/harbor__gb_1.mp3"><span
    class="phon-gb">ˈhɑːbə(r)</span></a></span><span class="pos-g"><span class="pos">noun</span>, <span class="pos">verb</span></span></span></span>
    <span class="p-g"><span class="pos-g"><span class="pos">noun</span></span><span class="n-g"><span class="z_n">1</span><span class="gr">[C]</span>
    <span class="def-g"><span class="d">calm water where ships lie <span class="oalecd8e_chn">港口；港湾</span></span></span>
    <span class="x-g"><span class="x">a deep harbor</span><span class="oalecd8e_chn">深水港</span></span>
    <span class="x-g"><span class="x">We rowed across the harbor <span class="gl">(= to its far side)</span>.</span><span class="tx">我们划船穿过港口。</span></span>
    </span></span><span class="p-g"><span class="pos">verb</span><span class="n-g"><span class="cf">~ sb</span><span class="label-g">(<span
    class="r">formal</span>)</span><span class="d">to hide a wanted person<span class="oalecd8e_chn">窝藏</span></span>
    <span class="xr-g"><span class="symbols-synsym">SYN</span> <a href="entry://shelter">shelter</a></span></span>
    <span class="n-g"><span class="d">to keep a feeling<span class="oalecd8e_chn">心怀</span></span></span>
    <span class="pv-g"><span class="pv">ˌharbor sb/sth ↔ aˈway</span><span class="d">to put out of sight<span class="oalecd8e_chn">藏起</span></span></span></span>
    <span class="dr-g"><span class="dr">harborer</span><span class="pos">noun</span><span class="x">He is a harborer.</span></span></span>
  ipa: /ˈhɑːbə(r)/
  synonyms: [shelter]
  entries:
    harbor:
      - [n. |  | 港口；港湾 | calm water where ships lie, We rowed across the harbor. 我们划船穿过港口。, a deep harbor 深水港]
      - [v. | formal | 窝藏 | to hide a wanted person]
      - [v. |  | 心怀 | to keep a feeling]
    harbor away: [[" |  | 藏起 | to put out of sight"]]
- name: Oxford's 9th, with its own tags and a link on each word
  html: |
    <h-g><top-g><h>harbor</h><pron-g><phon-blk>/<phon>ˈhɑːbə</phon>/</phon-blk></pron-g><pos-g><pos><xhtml:a href="helpp:n">noun</xhtml:a></pos></pos-g>
    <label-g-blk>(<label-g><reg>old use</reg></label-g>)</label-g-blk></top-g><sn-gs><shcut>ships<chn>船</chn></shcut><sn-g><def><xhtml:a
    href="d:an">an</xhtml:a> <xhtml:a href="d:inn">inn</xhtml:a><chnsep> </chnsep><chn>客栈</chn></def><x-gs><x-g-blk><xsymb>◆</xsymb><rx e g><x>They found
    a harbor. <xhtml:br></xhtml:br><chn>他们找到了客栈。</chn></x><a href="snd://_h__gbs_1.spx">🔊</a></rx-g></x-g-blk></x-gs></sn-g></sn-gs></h-g>
  ipa: /ˈhɑːbə/
  entries:
    harbor: [[n. | old use | 客栈 | an inn, They found a harbor. 他们找到了客栈。]]
- name: Oxford's 10th, whose Chinese follows the English
  html: |
    <div class="webtop"><h1 class="headword">harbor</h1><span class="pos">noun</span></div><ol><li class="sense"><span class="def">a port</span>
    <defT><chn>港口</chn></defT><ul class="examples"><li><span class="x">The harbor froze.</span><xT><chn>港口结冰了。</chn></xT></li></ul>
    <span class="unbox"><span class="def">not a sense</span></span></li></ol>
    <span class="idm-g"><div class="top-container"><span class="idm">lose your ˈharbor</span></div><li class="sense"><span class="def">to drift</span><defT><chn>漂泊</chn></defT></li></span>
  entries:
    harbor: [[n. |  | 港口 | a port, The harbor froze. 港口结冰了。]]
    lose one's harbor: [[" |  | 漂泊 | to drift"]]
- name: Longman
  html: |
    <div class="wordfams"><span class="pos">adjective</span></div><span class="ldoceEntry"><span class="Head"><span class="HWD">harbor</span>
    <span class="PRON">ˈhɑːbə</span><span class="lm5pp_POS"> verb</span></span><span class="Sense"><span class="sensenum">1</span>
    <span class="SIGNPOST">hide<span class="cn_txt">藏</span></span><span class="DEF"> to hide a <a class="defRef" href="entry://thief">thief</a></span>
    <span class="DEF"> <span class="cn_txt"> 窝藏〔罪犯〕</span></span><span class="OPP"><span class="synopp">OPP</span><a href="entry://expose">expose</a></span>
    <span class="EXAMPLE"><span class="english">Tom harbored him.<span class="cn_txt"> Tom窝藏了他。</span></span></span>
    <span class="ThesBox"><span class="DEF">not a sense</span></span></span>
    <span class="Sense"><span class="REGISTERLAB">informal</span><span class="Crossref">→ <a href="entry://port">port</a></span></span>
    <span class="Sense"><span class="LEXUNIT">harbor a grudge</span><span class="def"><EN>to stay angry</EN><TRAN>怀恨</TRAN></span></span>
    <span class="Sense"><span class="DEF">to hold germs</span></span></span><span class="etym"><span class="Sense">Old English</span></span>
  ipa: /ˈhɑːbə/
  antonyms: [expose]
  entries:
    harbor:
      - [v. |  | 窝藏〔罪犯〕 | to hide a thief, Tom harbored him. Tom窝藏了他。]
      - ["v. |  | to hold germs | "]
    harbor a grudge: [[" |  | 怀恨 | to stay angry"]]
- name: Collins
  html: |
    <font size=+1 color=purple>harbor</font><font color=gold>★★☆☆☆</font><div class="collins_content"><div class="collins_en_cn"><div class="caption">
    <span class="num">1.</span><span class="st">N-COUNT	可数名词</span><span class="text_blue">(海)港；</span>A <b>harbor</b> is a place for boats.
    <span><div id="word_gram_1"><div><br>【STYLE标签】：FORMAL 正式</div></div></span></div><ul><li><p>We left the <span class="text_blue">harbor</span>...</p>
    <p>我们离开了港口。</p></li><li class="en_tip">In Britain it has a u.</li></ul></div>
    <div class="collins_en_cn"><div class="caption"><span class="st">PHRASE 短语</span><span class="text_blue">安全</span>If you are <b>in harbor</b>, you are safe.</div></div>
    <div class="collins_en_cn"><div class="caption"><span class="text_gray">→see:</span><b><a href="entry://port">port</a></b>;</div></div>
    <div class="collins_en_cn"><div class="caption"><dl><dt>相关词组：</dt><dd><a href="entry://harbor up">harbor up</a></dd></dl></div></div></div>
  entries:
    harbor: [[n. | formal | (海)港 | A harbor is a place for boats., We left the harbor. 我们离开了港口。]]
    in harbor: [[" |  | 安全 | If you are in harbor, you are safe."]]
- name: fonts and line breaks only
  html: |
    <B>harbor</B><BR><FONT face="Phonetic">/'hɑ:bə; 'hɑrbɚ/</FONT><BR><FONT color=green>noun</FONT><BR><b>&raquo;</b> [mass noun] a port <BR>港口<BR>
    <font color=Gray>•</font> <font color=DarkBlue>is the harbor deep?.  港口深吗？<BR></FONT><b>&#9654;</b>(常作 harbors)a refuge.<BR>避难所<BR>
    verb<BR>1. to shelter 庇护<BR>They harbored us.<BR>他们庇护了我们。<BR>ORIGIN<BR>Old English
  ipa: /ˈhɑːbə/
  entries:
    harbor:
      - [n. |  | 港口 | a port, "is the harbor deep? 港口深吗？"]
      - [n. |  | 避难所 | a refuge.]
      - [v. |  | 庇护 | to shelter, They harbored us. 他们庇护了我们。]
- name: a concise dictionary without tags
  html: "harbor ['hɑ:bə]\nn. 港, 避难所 vt. 庇护, 藏匿\n[医] U形管(U tube)\n【过去式】harbored"
  ipa: /ˈhɑːbə/
  entries:
    harbor: [["n. |  | 港, 避难所 | "], ["v. |  | 庇护, 藏匿 | "], [" | 医 | U形管(U tube) | "]]
- name: one class round everything, and markup that is not to be trusted
  html: |
    <div class="def" onclick="steal()"><style>p{}</style>n. 港口<img src=x onerror=steal()><iframe src="//x">frame</iframe><br>v. 庇护&#27;<script>steal()</script></div>
  entries:
    harbor: [["n. |  | 港口 | "], ["v. |  | 庇护 | "]]
- name: Cambridge, within a page whose layout has classes like an example's
  html: |
    <div class="x">Menu<div class="x"><span class="pos dpos">noun</span><div class="def-block"><div class="def ddef_d">a <a class="query">port</a>: </div>
    <span class="trans dtrans">港口</span><div class="examp"><span class="eg">We met <b>in</b> (<span class="lab">US</span> <b>at</b>) the <span
    class="eg">harbor</span>.</span><span class="trans">我们在港口见面。</span></div></div></div></div>
  entries:
    harbor: [[n. |  | 港口 | a port, We met in the harbor. 我们在港口见面。]]
