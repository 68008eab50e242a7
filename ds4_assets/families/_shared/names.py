"""Names and dates to dress problems in."""

from datetime import date, timedelta
from random import Random

# None is a common word or holds another, so each can be searched for.
GIVEN_NAMES = """
    Aisha Alejandro Amara Anders Beatriz Bogdan Carmen Chidi Dalia Dmitri Elif Emeka Farah Felix
    Giulia Goran Hassan Hiroshi Ingrid Isabel Jamal Jonas Kavya Keiko Lars Leila Malik Mateo Nadia
    Nikolai Olga Omar Pablo Priya Quentin Rafael Rohan Sanjay Sofia Tariq Thandi Ulrike Valeria
    Viktor Wanjiru Xavier Yasmin Yusuf Zainab Zoltan
""".split()

FAMILY_NAMES = """
    Abara Bergstrom Castillo Dubois Eriksen Fontaine Gupta Haddad Ivanova Jansen Kowalski Lindqvist
    Moreau Nakamura Okafor Petrov Quintero Rossi Schneider Tanaka Usman Varga Weber Yilmaz Zielinski
    Almeida Brennan Chowdhury Demir Esposito Fischer Horvath Iyer Kimura Mensah Novak Ortega Rahman
""".split()

CITIES = """
    Accra Adelaide Antwerp Bergen Bologna Bristol Busan Calgary Cork Denver Durban Gdansk Ghent Graz
    Hanoi Izmir Jaipur Kyoto Leeds Lisbon Lyon Malmo Medellin Nairobi Osaka Ottawa Perth Porto Quito
    Riga Seville Tallinn Tampere Toulouse Tunis Turin Utrecht Valencia Vilnius Zagreb
""".split()


def some_day(rng: Random) -> date:
    return date(2026, 1, 1) + timedelta(rng.randrange(4 * 365))
