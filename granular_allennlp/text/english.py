"""The word lists behind the tokenizer and the corrections of sentence ends."""

#: These keep their full stop, as written here or capitalised.
ABBREVIATIONS = """
    Mr Mrs Ms Messrs Mme Mlle Dr Drs Prof Rev Fr Hon Sr Jr St Mt Ft Gen Col Lt Maj Capt Cpt Sgt Cpl
    Adm Gov Sen Rep Pres Supt Inc Corp Co Ltd Bros Dept Univ Assn Assoc Ave Blvd Rd Ph.D
    M.Sc B.Sc
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Thu Thur Thurs Fri
    Calif Fla Conn Colo Mich Minn Tenn Ariz Va Ga
    etc vs v al cf viz approx esp incl ca c eds pp vol vols eq eqs ibid ft lb lbs oz sq
    mr mrs dr
""".split()

#: With an opener after it, the stop of one of these ends the sentence too.
FINAL_ABBREVIATIONS = "etc. inc. corp. co. ltd. jr. a.m. p.m. u.s. u.s.a. u.k. d.c. ph.d.".split()

#: So does the stop of one of these, after a name.
STREETS = "St. Ave. Rd. Blvd.".split()

#: After one of these, a capital letter with a stop is a label that ends a sentence, not an initial.
LETTERED = """
    annex appendix block building category class column exhibit exit figure gate grade group
    hepatitis level model option part phase plan platform point route row schedule section series
    side table terminal type vitamin zone
""".split()

#: These end no sentence before a word in lower case.
INSIDE_SENTENCES = frozenset(
    """
    abbr. addr. amt. appt. apt. assn. asst. avg. dept. diam. doz. est. excl. gal. govt. hr. hrs.
    intl. max. mgr. min. mins. misc. mo. mos. natl. orig. pkg. pt. qt. qty. secs. tbs. tbsp. tel.
    temp. tsp. wk. wks. wt. yd. yds. yr. yrs. Jeopardy! Yahoo!
    """.split()
)

#: After a quoted question or exclamation and a name, one of these goes on with the sentence.
SPEECH_VERBS = """
    added adds answered answers asked asks begged called calls cried cries demanded exclaimed
    exclaims gasped inquired insisted muttered repeated replied replies roared said says screamed
    shouted shouts snapped whispered whispers wondered wonders yelled yells
""".split()

#: These are words too, so they keep their full stop only before a number.
NUMBERING = "no nos fig figs art sec ch chap p op ext ref tab".split()

#: After one of these, the stop in "plan B. It" ends a sentence instead of marking an initial.
SENTENCE_OPENERS = """
    A After Also Although An And As At Because Both But By Each For From He Her Here His How However
    I If In It Its Many Most My No Not Now On Once One Our She Since So Some Such That The Their
    Then There These They This Those Thus To We What When Where While Who Why With Yet You Your
""".split()

#: A capital on one of these shows a new sentence, as it does not on a name or on "I".
SURE_OPENERS = frozenset(SENTENCE_OPENERS) - {"I"}

#: UD English splits at hyphens, except after these.
PREFIXES = """
    anti bi co counter cross de e ex extra hyper inter intra macro micro mid mini mis multi
    non over post pre pro proto pseudo psycho re semi socio sub super tri ultra un uni vice
""".split()

#: Words that hold a hyphen or a slash.
WHOLE_WORDS = "uh-huh uh-oh uh-uh mm-hm mm-hmm s/he w/o b/c n/a".split()

#: Split from the number before them.
UNITS = "am pm km cm mm kg mg ml lb lbs oz ft mph hr hrs min mins gb mb kb bn".split()

#: Words that end a dotted name, such as a site's or a file's.
DOTTED_ENDINGS = """
    com org net edu gov io uk html htm pdf doc docx xls xlsx txt csv json md zip jpg gif png js py
""".split()

#: Words written as one, without an apostrophe.
FUSED = """
    can|not gon|na wan|na got|ta lem|me gim|me out|ta lot|ta du|n|no
    do|nt does|nt did|nt is|nt are|nt was|nt were|nt has|nt have|nt had|nt ca|nt wo|nt ai|nt
    could|nt would|nt should|nt i|ve you|re you|ve they|re that|s what|s there|s
""".split()
