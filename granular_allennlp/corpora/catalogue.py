"""Each corpus's publisher, version and terms."""

from dataclasses import dataclass

_NLTK = (
    "https://raw.githubusercontent.com/nltk/nltk_data/"
    "5db857e6f7df11eabb5e5665836db9ec8df07e28/packages/corpora/{}.zip"
)
_SPLITS = ("train", "dev", "test")


@dataclass(frozen=True)
class Corpus:
    """`downloads` has each archive's address, and the parts of the corpus's folder that it fills.

    A part is a file, a folder (ending in `/`) or a `.tar.gz`. In the latter, a file keeps the
    last `depth` steps of its path.
    """

    credit: str
    terms: str
    downloads: dict[str, list[str]]
    depth: int = 1

    @property
    def parts(self) -> list[str]:
        return [part for parts in self.downloads.values() for part in parts]


def _github(repository: str, commit: str) -> str:
    return f"https://github.com/{repository}/archive/{commit}.tar.gz"


_MASC = _github("oanc/PropBankNew", "68b906170f3522f59bf4735fbc3384b2b09bb317")
_MASC_TERMS = "free for education, research and commercial development"

CORPORA = {
    "gum": Corpus(
        "GUM 11.1, by Amir Zeldes and Georgetown University students",
        "annotations CC BY 4.0; essays, fiction, letters, podcasts and guides are non-commercial",
        {
            _github("amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316"): [
                f"{split}/" for split in _SPLITS
            ]
        },
    ),
    "ud_english_ewt": Corpus(
        "UD English EWT 2.16, by Natalia Silveira, Timothy Dozat, Christopher Manning and others",
        "CC BY-SA 4.0",
        {
            _github(
                "UniversalDependencies/UD_English-EWT", "15d613d8447b3478787d4c278730a1e48a945efb"
            ): [f"en_ewt-ud-{split}.conllu.gz" for split in _SPLITS]
        },
    ),
    "ud_hungarian_szeged": Corpus(
        "UD Hungarian Szeged, from the Szeged Dependency Treebank",
        "CC BY-NC-SA 3.0",
        {
            _github(
                "UniversalDependencies/UD_Hungarian-Szeged",
                "8f08ba648e6f6345212a721b7cb1ad78c5924f0e",
            ): [f"hu_szeged-ud-{split}.conllu.gz" for split in _SPLITS]
        },
    ),
    "craft": Corpus(
        "CRAFT, by the University of Colorado",
        "annotations CC BY 3.0; each article has its own licence",
        {
            _github("UCDenver-ccp/CRAFT", "2abe82b8bb8089448b84937d5f61d8c218011322"): [
                f"{split}.tar.gz" for split in _SPLITS
            ]
        },
    ),
    "masc_ptb": Corpus(
        "MASC's trees, by the American National Corpus project", _MASC_TERMS, {_MASC: ["mrg/"]}
    ),
    "conll2000": Corpus(
        "CoNLL-2000, by Tjong Kim Sang and Buchholz",
        "Wall Street Journal text with no licence stated: research only",
        {_NLTK.format("conll2000"): ["train.txt", "test.txt"]},
    ),
    "iwslt2012_ted": Corpus(
        "IWSLT's TED transcripts, prepared by Che and others",
        "CC BY-NC-ND",
        {
            _github(
                "IsaacChanghau/neural_sequence_labeling", "10b5585235d5500b78bff81d4f8f3c818cd3af00"
            ): ["dev2012", "test2011", "test2011asr"]
        },
    ),
    "ted_transcripts": Corpus(
        "TED's subtitles, from a third party's collection",
        "CC BY-NC-ND",
        {
            _github("saranyan/TED-Talks", "4d7e8c2155e12cb34ab8da993dee0700a6775ff9"): [
                "ted.tar.gz",
                "teded.tar.gz",
            ]
        },
        depth=2,
    ),
    "unlabelled_masc": Corpus(
        "MASC's text, by the American National Corpus project",
        _MASC_TERMS,
        {_MASC: ["masc3_text.tar.gz"]},
    ),
    "unlabelled_oanc": Corpus(
        "part of the Open American National Corpus, from a university course's copies",
        "published as free for any use, but these copies have no licence: confirm it",
        {
            _github("ucsd-cse15l-f22/docsearch", "199942693961d3b467c35b581639ffd610680932"): [
                "technical.tar.gz"
            ],
            _github("ucsd-cse15l-w23/docsearch", "01c6ca03531555550528904fa7530114e370c1fb"): [
                "written_2.tar.gz"
            ],
        },
        depth=4,
    ),
    "unlabelled_onestopenglish": Corpus(
        "OneStopEnglish, by Vajjala and Lučić",
        "CC BY-SA 4.0",
        {
            _github(
                "nishkalavallabhi/OneStopEnglishCorpus", "37f8db3945cd2f3cc0caafe45674147b224349be"
            ): ["advanced.tar.gz"]
        },
    ),
    "unlabelled_state_union": Corpus(
        "State of the Union addresses, as collected for NLTK",
        "public domain",
        {_NLTK.format("state_union"): ["state_union.tar.gz"]},
    ),
}
