"""Header words in other languages, as `English word: its translations`. They are matched without accents."""

WORDS = {
    "German": """
        player: spieler spielerin teilnehmer; players: mitspieler; winner: gewinner gewinnerin sieger siegerin;
        loser: verlierer verliererin; opponent: gegner; score: punkte punktzahl siegpunkte tore; total: gesamt summe;
        place: platz platzierung rang; result: ergebnis resultat endstand; won: gewonnen sieg; date: datum; day: tag;
        time: uhrzeit zeit; timestamp: zeitstempel; game: spiel partie; team: mannschaft; season: saison; round: runde;
        table: tisch; set: satz; notes: notiz notizen bemerkung bemerkungen kommentar; draw: unentschieden remis;
        home: heim; away: auswarts; white: weiss; black: schwarz; red: rot; blue: blau; yellow: gelb; green: grun;
        first: erster; second: zweiter; third: dritter; fourth: vierter; fifth: funfter; sixth: sechster;
        last: letzter; number: nummer anzahl; duration: dauer; venue: ort; title: titel; faction: fraktion volk;
        seat: sitzplatz startposition; starter: startspieler; void: ungultig;
        player: spielername; score: punktestand; total: gesamtpunkte endpunkte; round: spieltag; away: gast;
        home team: heimteam heimmannschaft; away team: auswartsteam auswartsmannschaft gastteam gastmannschaft;
        home score: heimtore; away score: auswartstore gasttore; game id: spielnummer spielnr; sets: satze;
        wins: siege; week: woche; weekday: wochentag; tournament: turnier wettbewerb; dealer: geber""",
    "French": """
        player: joueur joueuse; players: joueurs; name: nom prenom; winner: gagnant gagnante vainqueur;
        winners: gagnants vainqueurs; loser: perdant perdante; losers: perdants; opponent: adversaire; score: buts;
        place: classement; won: gagne victoire; day: jour; time: heure; timestamp: horodateur horodatage; game: jeu;
        team: equipe; round: manche tour; notes: remarque remarques commentaire commentaires; draw: egalite nul;
        home: domicile; away: exterieur; white: blanc blancs; black: noir noirs; red: rouge; blue: bleu; yellow: jaune;
        green: vert; first: premier; second: deuxieme; third: troisieme; fourth: quatrieme; fifth: cinquieme;
        last: dernier; number: numero; duration: duree; venue: lieu; title: titre; country: pays; void: annule;
        round: journee; week: semaine; tournament: tournoi; away: visiteur visiteurs; first: premiere;
        wins: victoires; character: personnage""",
    "Spanish": """
        player: jugador jugadora; players: jugadores; name: nombre; winner: ganador ganadora vencedor;
        winners: ganadores; loser: perdedor perdedora; losers: perdedores; opponent: oponente rival contrincante;
        score: puntos puntuacion puntaje goles; place: puesto posicion lugar; result: resultado marcador;
        won: gano victoria; date: fecha; day: dia; time: hora; game: partida partido juego; team: equipo;
        season: temporada; round: ronda jornada; table: mesa; deck: mazo; notes: notas comentarios observaciones;
        draw: empate; home: local; away: visitante; white: blancas; black: negras; red: rojo; blue: azul;
        yellow: amarillo; green: verde; first: primero; second: segundo; third: tercero; fourth: cuarto;
        fifth: quinto; last: ultimo; duration: duracion; title: titulo; country: pais; void: anulada anulado;
        first: primer primera; second: segunda; third: tercer tercera; away: visita; week: semana;
        tournament: torneo; status: estado; venue: estadio sede; surface: superficie; character: personaje;
        court: cancha pista; wins: victorias""",
    "Italian": """
        player: giocatore giocatrice; players: giocatori; name: nome; winner: vincitore vincitrice vincente;
        winners: vincitori; loser: perdente sconfitto; losers: perdenti; opponent: avversario;
        score: punti punteggio gol; total: totale; place: posizione posto piazzamento; result: risultato esito;
        won: vinto; day: data giorno; game: partita gioco; team: squadra; season: stagione; round: turno giornata;
        table: tavolo; deck: mazzo; notes: commenti; draw: pareggio; home: casa; away: ospite trasferta;
        white: bianco; black: nero; red: rosso; blue: blu; yellow: giallo; first: primo; second: secondo;
        third: terzo; fourth: quarto; duration: durata; venue: luogo; title: titolo; country: paese;
        place: classifica; week: settimana; time: ora orario; away: ospiti; wins: vittorie""",
    "Portuguese": """
        player: jogador jogadora; players: jogadores; winner: ganhador vencedora; winners: vencedores;
        opponent: adversario; score: pontos pontuacao gols golos; place: posicao colocacao classificacao;
        result: placar; won: venceu ganhou; game: jogo; team: equipa; round: rodada; deck: baralho;
        notes: observacoes; home: mandante; away: fora; white: brancas; black: pretas; red: vermelho;
        yellow: amarelo; first: primeiro; third: terceiro; duration: duracao;
        tournament: torneio campeonato; won: vitoria""",
    "Dutch": """
        player: speler deelnemer; players: spelers deelnemers; name: naam; winner: winnaar; winners: winnaars;
        loser: verliezer; losers: verliezers; opponent: tegenstander; score: punten doelpunten; total: totaal;
        place: plaats positie; result: uitslag resultaat; day: dag; time: tijd; timestamp: tijdstempel;
        game: spel potje wedstrijd partij; team: ploeg; season: seizoen; round: ronde; table: tafel;
        notes: opmerking opmerkingen notities; draw: gelijkspel; home: thuis; away: uit; white: wit; black: zwart;
        red: rood; blue: blauw; yellow: geel; green: groen; first: eerste; second: tweede; third: derde;
        fourth: vierde; last: laatste; duration: duur; venue: locatie; court: baan; tournament: toernooi;
        home team: thuisteam thuisploeg; away team: uitteam uitploeg; round: speelronde; result: eindstand""",
}
# Dropped from inside a header, as in `Nombre del jugador`. At its start they may be someone's name.
JOINERS = frozenset(["de", "del", "della", "des", "der", "du", "di", "do", "da", "la", "le", "van", "het"])
# January to December, by how their names begin.
MONTHS = (
    "jan ene gen", "feb fev", "mar maa mrt", "apr avr abr", "may mai mag mei", "jun juin giu",
    "jul juil lug", "aug aou ago", "sep set", "oct okt ott out", "nov", "dec dez dic",
)  # fmt: skip

IN_ENGLISH = {
    word: entry.partition(":")[0].strip()
    for entries in WORDS.values()
    for entry in entries.split(";")
    for word in entry.partition(":")[2].split()
}
