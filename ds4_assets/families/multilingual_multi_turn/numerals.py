"""Numbers in words. Every digit is from 2 to 9, which keeps gender and zeros out of it."""


def _from_two(words: str) -> dict[int, str]:
    return dict(enumerate(words.split(), 2))


_HAN = _from_two("二 三 四 五 六 七 八 九")
_DE = _from_two("zwei drei vier fünf sechs sieben acht neun")
_DE_TENS = _from_two("zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig")
_ES = _from_two("dos tres cuatro cinco seis siete ocho nueve")
_ES_TWENTIES = _from_two("dós trés cuatro cinco séis siete ocho nueve")
_ES_TENS = _from_two("veinti treinta cuarenta cincuenta sesenta setenta ochenta noventa")
_ES_HUNDREDS = _from_two("dosc tresc cuatroc quin seisc setec ochoc novec")
_FR = _from_two("deux trois quatre cinq six sept huit neuf")
_FR_TEENS = _from_two("douze treize quatorze quinze seize dix-sept dix-huit dix-neuf")
_FR_TENS = _from_two("vingt trente quarante cinquante soixante soixante quatre-vingt quatre-vingt")
_AR = _from_two("اثنان ثلاثة أربعة خمسة ستة سبعة ثمانية تسعة")
_AR_TENS = _from_two("عشرون ثلاثون أربعون خمسون ستون سبعون ثمانون تسعون")
_AR_HUNDREDS = _from_two("مئتان ثلاثمئة أربعمئة خمسمئة ستمئة سبعمئة ثمانمئة تسعمئة")


def spell(number: int, language: str) -> str:
    """`number`, of two to four digits, in words."""
    thousands, hundreds, tens, ones = map(int, f"{number:04}")
    match language:
        case "de":
            joiner, last = "", f"{_DE[ones]}und{_DE_TENS[tens]}"
            high = [f"{_DE.get(thousands)}tausend", f"{_DE.get(hundreds)}hundert"]
        case "es":
            joiner = " "
            last = _ES_TENS[tens] + (_ES_TWENTIES[ones] if tens == 2 else f" y {_ES[ones]}")
            high = [f"{_ES.get(thousands)} mil", f"{_ES_HUNDREDS.get(hundreds)}ientos"]
        case "fr":
            joiner, last = " ", f"{_FR_TENS[tens]}-{(_FR_TEENS if tens in (7, 9) else _FR)[ones]}"
            high = [f"{_FR.get(thousands)} mille", f"{_FR.get(hundreds)} cent"]
        case "ar":
            joiner, last = " و", f"{_AR[ones]} و{_AR_TENS[tens]}"
            many = "ألفان" if thousands == 2 else f"{_AR.get(thousands)} آلاف"
            high = [many, _AR_HUNDREDS.get(hundreds, "")]
        case _:
            joiner, last = "", f"{_HAN[tens]}十{_HAN[ones]}"
            leading = "两" if language == "zh" and thousands == 2 else _HAN.get(thousands)
            high = [f"{leading}千", f"{_HAN.get(hundreds)}百"]
    present = [words for words, digit in zip(high, (thousands, hundreds), strict=True) if digit]
    return joiner.join([*present, last])
