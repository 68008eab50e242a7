"""Personal notes in other languages. Their key terms are names, which need no translation."""

from random import Random

from ds4_assets.families._shared.names import CITIES, GIVEN_NAMES
from ds4_assets.families.verified_constraint_instruction.briefs import Brief

_OCCASIONS = [
    "a postcard to my friend {name} about my holiday in {city}",
    "a note inviting my friend {name} to my birthday dinner in {city}",
    "a note thanking my friend {name} for helping me move to {city}",
]
# Two sentences for each occasion, and then those that suit them all.
_SENTENCES = {
    "es": """Hola {name}, te escribo durante mis vacaciones en {city}.
        Cada mañana paseo por las calles y pruebo algo nuevo.
        Hola {name}, te invito a mi cena de cumpleaños en {city}.
        Vamos a reunirnos el sábado por la noche en mi casa.
        Hola {name}, gracias por ayudarme con la mudanza a {city}.
        Sin tu ayuda todavía estaría cargando cajas.
        La ciudad está preciosa en esta época del año.
        Tengo muchas cosas que contarte. Espero que tu familia esté muy bien.
        Escríbeme cuando tengas un rato libre. Te mando un fuerte abrazo.""",
    "fr": """Bonjour {name}, je passe de belles vacances à {city}.
        Chaque matin je me promène et je goûte un nouveau plat.
        Bonjour {name}, je t'invite à mon dîner d'anniversaire à {city}.
        Nous nous retrouverons samedi soir chez moi.
        Bonjour {name}, merci pour ton aide pendant mon déménagement à {city}.
        Sans toi je porterais encore des cartons.
        La ville est magnifique en cette saison.
        J'ai beaucoup de choses à te raconter. J'espère que toute ta famille va bien.
        Donne-moi de tes nouvelles quand tu auras un moment. Je pense très fort à toi.""",
    "de": """Hallo {name}, ich schreibe dir aus meinem Urlaub in {city}.
        Jeden Morgen gehe ich spazieren und probiere etwas Neues.
        Hallo {name}, ich lade dich zu meinem Geburtstagsessen in {city} ein.
        Wir treffen uns am Samstagabend bei mir zu Hause.
        Hallo {name}, danke für deine Hilfe beim Umzug nach {city}.
        Ohne dich würde ich immer noch Kisten schleppen.
        Die Stadt ist zu dieser Jahreszeit wunderschön.
        Ich habe dir so viel zu erzählen. Hoffentlich geht es deiner Familie gut.
        Melde dich doch bald einmal bei mir. Ich schicke dir viele liebe Grüße.""",
    "it": """Ciao {name}, ti scrivo dalla mia vacanza a {city}.
        Ogni mattina faccio una passeggiata e assaggio qualcosa di nuovo.
        Ciao {name}, ti invito alla mia cena di compleanno a {city}.
        Ci troviamo sabato sera a casa mia.
        Ciao {name}, grazie per il tuo aiuto con il trasloco a {city}.
        Senza di te starei ancora portando scatoloni.
        La città è bellissima in questo periodo.
        Ho tante cose da raccontarti. Spero che la tua famiglia stia bene.
        Scrivimi quando hai un momento libero. Ti mando un forte abbraccio.""",
    "pt": """Olá {name}, escrevo durante as minhas férias em {city}.
        Todas as manhãs passeio pelas ruas e provo algo novo.
        Olá {name}, venha ao meu jantar de aniversário em {city}.
        Vamos nos reunir no sábado à noite na minha casa.
        Olá {name}, agradeço a sua ajuda na mudança para {city}.
        Sem você eu ainda estaria carregando caixas.
        A cidade fica linda nesta época do ano.
        Tenho muitas coisas para contar. Espero que a sua família esteja bem.
        Mande notícias quando tiver um tempo livre. Deixo aqui um grande abraço.""",
    "ru": """Привет, {name}, пишу тебе из отпуска в городе {city}.
        Каждое утро я гуляю по улицам и пробую новые блюда.
        Привет, {name}, приглашаю тебя на мой день рождения в город {city}.
        Мы соберёмся на ужин в субботу вечером у меня дома.
        Привет, {name}, спасибо за помощь с переездом в город {city}.
        Без тебя коробки до сих пор стояли бы во дворе.
        В это время года здесь очень красиво.
        Мне нужно так много тебе рассказать. Надеюсь, у твоей семьи всё хорошо.
        Напиши мне в свободную минуту. Крепко обнимаю и жду встречи.""",
}


def draw_note(rng: Random) -> tuple[str, Brief]:
    """A language's code, and a brief whose sentences are in that language."""
    code, occasion = rng.choice(list(_SENTENCES)), rng.randrange(len(_OCCASIONS))
    names = {"name": rng.choice(GIVEN_NAMES), "city": rng.choice(CITIES)}
    text = " ".join(_SENTENCES[code].format(**names).split())
    sentences = text.replace(". ", ".\n").split("\n")
    chosen = sentences[2 * occasion : 2 * occasion + 2] + sentences[2 * len(_OCCASIONS) :]
    subject = _OCCASIONS[occasion].format(**names)
    request = f"{rng.choice(['Write', 'Please draft', 'Help me write'])} {subject}."
    return code, Brief(subject, "a note", request, list(names.values()), chosen, english=False)
