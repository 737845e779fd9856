"""Made-up sheets, as groups make them. In each, Alien should win and Ana, Bo and Cy take part."""

GRID = "Rate these [Heat],Rate these [Alien],Rate these [Up]"
MS = "ID,Start time,Completion time,Email,Name"
SENT = "1/5/27 19:02:11,1/5/27 19:03:40"

FORMS = {
    "a grid": f"""Timestamp,Your name,{GRID}
1/5/2027 19:02:11,Ana,3,5,1
1/5/2027 19:12:40,Bo,2,4,3
1/6/2027 8:00:01,Cy,4,5,2""",
    "addresses and no names": f"""Timestamp,Email Address,{GRID}
2027/01/05 7:02:11 PM GMT+1,Ana@example.org,3,5,1
2027/01/05 7:12:40 PM GMT+1,Bo@example.org,2,4,3
2027/01/06 8:00:01 AM GMT+1,Cy@example.org,4,5,2""",
    "guests and remarks": f"""Timestamp,What's your name?,{GRID},How many guests are you bringing?,\
Are you coming?,Anything else?
1/5/2027 19:02:11,Ana,3,5,1,5,Yes,Can't wait
1/5/2027 19:12:40,Bo,2,4,3,5,Yes,
1/6/2027 8:00:01,Cy,4,5,2,5,Maybe,no""",
    "a question for each title": """Timestamp,Name,How would you rate Heat?,\
How would you rate Alien?,How would you rate Up?,How many guests?
1/5/2027 19:02:11,Ana,3,5,1,5
1/5/2027 19:12:40,Bo,2,4,3,5
1/6/2027 8:00:01,Cy,4,5,2,5""",
    "German": """Zeitstempel;Wie heißt du?;Bewerte [Heat];Bewerte [Alien];Bewerte [Up]
05.01.2027 19:02:11;Ana;3;5;1
05.01.2027 19:12:40;Bo;2;4;3
06.01.2027 08:00:01;Cy;4;5;2""",
    "Finnish": """Aikaleima,Nimesi,Arvioi [Heat],Arvioi [Alien],Arvioi [Up]
5.1.2027 klo 19.02.11,Ana,3,5,1
5.1.2027 klo 19.12.40,Bo,2,4,3
6.1.2027 klo 8.00.01,Cy,4,5,2""",
    "Korean": """타임스탬프,이름,Heat,Alien,Up
2027. 1. 5 오후 7:02:11,Ana,3,5,1
2027. 1. 5 오후 7:12:40,Bo,2,4,3
2027. 1. 6 오전 8:00:01,Cy,4,5,2""",
    "a second answer": f"""Timestamp,Your name,{GRID}
1/5/2027 19:02:11,Ana,5,1,5
1/5/2027 19:12:40,Bo,2,4,3
1/6/2027 8:00:01,Cy,4,5,2
1/7/2027 9:00:01,ana. ,3,5,""",
    "a second answer, newest first": f"""Timestamp,Your name,{GRID}
13/01/2027 09:00:01,Ana,3,5,1
06/01/2027 08:00:01,Cy,4,5,2
05/01/2027 19:12:40,Bo,2,4,3
05/01/2027 19:02:11,Ana,5,veto,5""",
    "a grid of words": f"""Timestamp,Discord username,{GRID}
1/5/2027 19:02:11,Ana,Fine,Love it 😍,Really not
1/5/2027 19:12:40,Bo,Rather not,Like it,Haven't seen it
1/6/2027 8:00:01,Cy,Like it,Love it,Rather not""",
    "a grid of labelled numbers": f"""Timestamp,Name,{GRID}
1/5/2027 19:02:11,Ana,3,5 - Love it,1 (no way)
1/5/2027 19:12:40,Bo,2,4,3
1/6/2027 8:00:01,Cy,4,5 - Love it,2""",
    "a grid of places": """Timestamp,Name,Your order [Heat],Your order [Alien],Your order [Up]
1/5/2027 19:02:11,Ana,2nd choice,1st choice,3rd choice
1/5/2027 19:12:40,Bo,3rd choice,1st choice,2nd choice
1/6/2027 8:00:01,Cy,First choice,Second choice,""",
    "a grid whose rows are places": """Timestamp,Name,Pick [1st],Pick [2nd],Pick [3rd]
1/5/2027 19:02:11,Ana,Alien,Heat,Up
1/5/2027 19:12:40,Bo,Alien,Up,Heat
1/6/2027 8:00:01,Cy,Heat,Alien,Up""",
    "checkboxes": """Timestamp,Name,Which would you watch?,Any comments?
1/5/2027 19:02:11,Ana,"Heat, Alien",
1/5/2027 19:12:40,Bo,Alien,"Late, sorry"
1/6/2027 8:00:01,Cy,"Alien, Up",""",
    "checkboxes and guests": """Timestamp,Name,Films,Number of guests
1/5/2027 19:02:11,Ana,Heat;Alien,2
1/5/2027 19:12:40,Bo,Alien,0
1/6/2027 8:00:01,Cy,Alien;Up,5""",
    "a grid beside checkboxes": f"""Timestamp,Name,{GRID},Which snacks?
1/5/2027 19:02:11,Ana,3,5,1,"Crisps, Nuts"
1/5/2027 19:12:40,Bo,2,4,3,Crisps
1/6/2027 8:00:01,Cy,4,5,2,Crisps""",
    "a question for vetoes": f"""Timestamp,Name,{GRID},Any vetoes?
1/5/2027 19:02:11,Ana,5,4,1,
1/5/2027 19:12:40,Bo,5,4,3,none
1/6/2027 8:00:01,Cy,5,4,2,heat""",
    "one rating a response": """Timestamp,Your name,Which film?,How would you rate it?
1/5/2027 19:02:11,Ana,Alien,5
1/5/2027 19:03:11,Ana,Heat,3
1/5/2027 19:12:40,Bo,Alien,4
1/6/2027 8:00:01,Cy,Up,2""",
    "Microsoft's Likert": f"""{MS},Last modified time,Heat,Alien,Up,Do you need a lift?
1,{SENT},ana@example.org,Ana,,Neutral,Very interested,Not interested,Yes
2,{SENT},bo@example.org,Bo,,Not interested,Interested,Neutral,Yes
3,{SENT},cy@example.org,Cy,,Interested,Very interested,Neutral,Yes""",
    "Microsoft's, anonymous": f"""{MS},Your name,Rate these.Heat,Rate these.Alien,Rate these.Up
1,{SENT},anonymous,,Ana,3,5,1
2,{SENT},anonymous,,Bo,2,4,3
3,{SENT},anonymous,,Cy,4,5,2""",
    "Microsoft's ranking": f"""{MS},Drag the films
1,{SENT},ana@example.org,Ana,Alien;Heat;Up;
2,{SENT},bo@example.org,Bo,Alien;Up;Heat;
3,{SENT},cy@example.org,Cy,Heat;Alien;Up;""",
    "a column for each box": """#,Heat,Alien,Up,What's your name?,Submit Date (UTC),Network ID
x1,Heat,Alien,,Ana,2027-01-05 19:02:11,ab
x2,,Alien,,Bo,2027-01-05 19:12:40,cd
x3,,Alien,Up,Cy,2027-01-06 08:00:01,ef""",
    "tickets, and a mean below": """Timestamp,Name,Heat,Alien,Up,Extra tickets needed
1/5/2027 19:02:11,Ana,3,5,1,5
1/5/2027 19:12:40,Bo,2,4,3,5
1/6/2027 8:00:01,Cy,4,5,2,5
,,3,5,2,""",
    "a scale that runs down": """Timestamp,Name,From 1 (best) to 5 (worst) [Heat],\
From 1 (best) to 5 (worst) [Alien]
1/5/2027 19:02:11,Ana,4,2
1/5/2027 19:12:40,Bo,5,2
1/6/2027 8:00:01,Cy,3,3""",
    "two lines of headings": """Respondent ID,Start Date,Your name,Rate these,,
,,Open-Ended Response,Heat,Alien,Up
1181,2027-01-05 19:02:11,Ana,3,5,1
1182,2027-01-05 19:12:40,Bo,2,4,3
1183,2027-01-06 08:00:01,Cy,4,5,2""",
}

TABLES = {
    "an empty corner": ",Heat,Alien,Up\nAna,3,5,1\nBo,2,4,3\nCy,4,5,2",
    "names down": "Name,Heat,Alien,Up,Paid\nAna,3,5,1,yes\nBo,2,4,3,yes\nCy,4,5,2,yes",
    "ranks": "Title,Ana rank,Bo rank,Cy's ranking\nHeat,2,3,1\nAlien,1,1,2\nUp,3,2,3",
    "ranks, by a note": "Film night (1 = best)\n\nFilm,Ana,Bo,Cy\nHeat,2,3,1\nAlien,1,1,2\nUp,3,2,",
    "ranks, a row each": "Who,Film,Rank\nAna,Alien,1\nAna,Heat,2\nBo,Alien,1\nBo,Up,2\nCy,Alien,1",
    "places": "Title,Ana,Bo,Cy\nHeat,2nd,3rd,#1\nAlien,1st,1st,#2\nUp,3rd,2nd,#3",
    "vetoes": "Title,Ana,Bo,Cy\nHeat,5,5,VETO!\nAlien,4,4,3\nUp,2,2,seen it",
    "a column of vetoes": "Title,Ana,Bo,Cy,Vetoed by\nHeat,5,5,5,cy\nAlien,4,4,3,\nUp,2,2,1,",
    "a grand total": "Title,Ana,Bo,Cy\nHeat,3,2,4\nAlien,5,4,5\nUp,1,3,2\nGrand Total,9,9,11",
    "a total with no label": "Title,Ana,Bo,Cy\nHeat,3,2,4\nAlien,5,4,5\nUp,1,3,2\n,9,9,11",
    "a pivot table": """Sum of Rating,Column Labels,,,
Row Labels,Ana,Bo,Cy,Grand Total
Heat,3,2,4,9
Alien,5,4,5,14
Up,1,3,2,6
Grand Total,9,9,11,29""",
    "scores from elsewhere": """Title,Ana,Bo,Cy,Overall,Letterboxd,IMDb score,RT %,Runtime (min)
Heat,3,2,4,3,4.9,8.3,99%,170
Alien,5,4,5,4.7,1.3,8.5,93%,117
Up,1,3,2,2,4.1,8.3,98%,96""",
    "a mean called Rating": "Title,Ana,Bo,Cy,Rating\nHeat,3,2,4,3\nAlien,5,4,5,4.7\nUp,1,3,2,2",
    "formulas by any name": """Film,Ana,Bo,Cy,Hype,Vibes
Heat,3,2,4,9,3
Alien,5,4,5,14,4.67
Up,1,3,1,5,1.67""",
    "errors and remarks": """Title,Ana,Bo,Cy,Avg,Snacks,Tickets
Heat,3,#REF!,4,#REF!,crisps,120
Alien,5,4,5,4.67,nuts,90
Up,1,3,#N/A,#DIV/0!,,300""",
    "words": """Title,Ana,Bo,Cy
Heat,Fine,Rather not,Like it
Alien,Love it,like it,LOVE IT
Up,Really not,Fine,""",
    "words and numbers": "Title,Ana,Bo,Cy\nHeat,3,meh,4\nAlien,5,great,Love it\nUp,1,bad,2",
    "yes, maybe, no": "Title,Ana,Bo,Cy\nHeat,Yes,no,maybe\nAlien,Y,yes,Maybe\nUp,N,No,no",
    "thumbs": "Title,Ana,Bo,Cy\nHeat,👍,👎,🤷\nAlien,👍🏽,👍,👍\nUp,👎,👎,👍",
    "x": "Title,Ana,Bo,Cy,Votes\nHeat,x,,,1\nAlien,X,x,x,3\nUp,,,x,1",
    "ticks and crosses": "Title,Ana,Bo,Cy\nHeat,✓,x,x\nAlien,✔️,✓,✓\nUp,x,x,x",
    "boxes": "Member,Heat,Alien,Up\nAna,TRUE,TRUE,FALSE\nBo,FALSE,TRUE,FALSE\nCy,FALSE,TRUE,TRUE",
    "ones and zeros": "Title,Ana,Bo,Cy,Points\nHeat,1,0,0,1\nAlien,1,1,1,3\nUp,0,0,1,1",
    "plus and minus": "Title,Ana,Bo,Cy\nHeat,+1,-1,0\nAlien,+1,+1,0\nUp,-1,0,-1",
    "choices": "Name,1st choice,2nd choice\nAna,Alien,Heat\nBo,alien,Up\nCy,Heat,Alien",
    "choices, an empty corner": ",Choice 1,Choice 2\nAna,Alien,Heat\nBo,Alien,Up\nCy,Alien,-",
    "a list under each name": "Rank,Ana,Bo,Cy\n1,Alien,Alien,Heat\n2,Heat,Up,Alien\n3,Up,Heat,",
    "lists, the places last": """Ana,Bo,Cy,Notes,Place
Alien,Alien,Heat,close,1st
Heat,Up,Alien,,2nd""",
    "an unsigned veto": "Title,Ana,Bo,Cy,Veto\nHeat,5,5,5,x\nAlien,4,4,3,\nUp,2,2,1,no",
    "remarks in single words": """Film,Ana,Ana's notes,Bo,Cy,On Netflix,Seen it?
Heat,no,great,yes,maybe,yes,yes
Alien,yes,bad,yes,yes,no,no""",
    "Doodle": "Name,Heat,Alien,Up\nAna,OK,OK,\nBo,,OK,\nCy,,(OK),OK\nCount,1,3,1",
    "yes or nothing": "Title,Ana,Bo,Cy\nHeat,yes,,\nAlien,yes,yes,yes\nUp,,,yes",
    "one pick each": "Name,Vote\nAna,Alien\nBo,Alien\nCy,Heat",
}
