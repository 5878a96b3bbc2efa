"""The words that assert, negate or suspend what they govern.

A word's signature gives the status of what it governs, for each status of its own. So signatures
compose: in "did not fail to answer", "fail" is NEGATED, which makes "answer" ACTUAL.
Verbs, nouns and adjectives are listed together, by lemma. An underscore joins a particle or a
preposition to its word.
"""

from typing import NamedTuple

from step.document import ACTUAL, EXPECTED, NEGATED, STATUSES, UNCERTAIN


class Signature(NamedTuple):
    """`link` is TimeML's SLINK type. `has_speaker`: what is governed is its subject's account."""

    statuses: dict[str, str]
    link: str | None
    has_speaker: bool = False


def _signature(*statuses: str, link: str | None, has_speaker: bool = False) -> Signature:
    return Signature(dict(zip(STATUSES, statuses, strict=True)), link, has_speaker)


_A, _N, _E, _U = ACTUAL, NEGATED, EXPECTED, UNCERTAIN
# The status given by a word that is itself ACTUAL, NEGATED, EXPECTED and UNCERTAIN.
IMPLIES = _signature(_A, _N, _E, _U, link="FACTIVE")  # managed to escape
UNFOLDS = _signature(_A, _N, _E, _U, link=None)  # began to fall
CAUSES = _signature(_A, _U, _E, _U, link="FACTIVE")  # forced them to leave
PERCEIVES = _signature(_A, _U, _E, _U, link="EVIDENTIAL")  # saw it fall
PRESUPPOSES = _signature(_A, _A, _A, _A, link="FACTIVE")  # knew that he had left
SHOWS = _signature(_A, _U, _U, _U, link="EVIDENTIAL")  # proof that he lied
AVERTS = _signature(_N, _A, _N, _U, link="COUNTER_FACTIVE")  # failed to notify
REFUSES = _signature(_N, _U, _N, _U, link="COUNTER_FACTIVE")  # refused to pay
PLANS = _signature(_E, _N, _E, _U, link="MODAL")  # plans to open
FORESEES = _signature(_E, _U, _E, _U, link="MODAL")  # expects to win
ENABLES = _signature(_U, _N, _U, _U, link="MODAL")  # is allowed to stay
SUSPENDS = _signature(_U, _U, _U, _U, link="MODAL")  # hopes to win
SAYS = _signature(_A, _U, _U, _U, link="EVIDENTIAL", has_speaker=True)  # said that it sank
ALLEGES = _signature(_U, _U, _U, _U, link="MODAL", has_speaker=True)  # alleged that he stole
DENIES = _signature(_U, _U, _U, _U, link="NEG_EVIDENTIAL", has_speaker=True)  # denied stealing
PREDICTS = _signature(_E, _U, _U, _U, link="MODAL", has_speaker=True)  # forecast a fall


def _table(*rows: tuple[Signature, str]) -> dict[str, Signature]:
    return {
        word.replace("_", " "): signature for signature, words in rows for word in words.split()
    }


_SAYING = """say tell state report announce add write note explain declare confirm reply answer
    respond comment remark testify tweet post observe mention recall recount stress emphasize
    emphasise point_out admit acknowledge concede confess disclose reveal inform notify brief warn
    caution complain shout cry whisper exclaim murmur mutter continue conclude repeat reiterate
    relate affirm assure boast joke lament quote estimate rule certify agree advise remind
    statement announcement confirmation testimony admission confession warning"""

CLAUSES = _table(
    (SAYS, _SAYING),
    (
        ALLEGES,
        """allege claim charge accuse contend argue assert maintain insist suggest hint imply aver
        speculate suspect believe think reckon suppose guess assume presume feel theorize submit
        plead allegation accusation assertion contention suggestion speculation suspicion belief""",
    ),
    (DENIES, "deny dispute doubt refute reject dismiss denial"),
    (PREDICTS, "predict forecast project promise pledge vow prediction"),
    (FORESEES, "expect anticipate expectation"),
    (
        PRESUPPOSES,
        """know realize realise discover learn notice regret remember forget recognize recognise
        understand resent appreciate care mind matter find_out aware unaware glad sorry happy sad
        pleased proud angry upset surprised surprise shocked shock disappointed grateful lucky
        unfortunate fact discovery revelation news pity shame""",
    ),
    (
        SHOWS,
        """show prove find see hear read indicate demonstrate establish determine verify ensure
        mean turn_out emerge transpire happen clear obvious evident true certain sure evidence proof
        sign indication finding""",
    ),
    (
        SUSPENDS,
        """hope wish fear worry imagine dream pretend wonder ask question inquire enquire demand
        request require order urge recommend propose prefer seem appear look sound bet trust
        investigate check consider threaten afraid concerned worried confident hopeful possible
        likely unlikely probable impossible doubtful unclear uncertain unsure false untrue
        important essential necessary vital possibility chance risk likelihood concern rumor rumour
        theory idea impression assumption condition requirement proposal recommendation""",
    ),
)
"""What governs a clause with a tense of its own: "knew that he had left"."""

INFINITIVES = _table(
    (
        IMPLIES,
        """manage happen dare bother remember venture contrive get come proceed go_on turn_out
        prove live grow use hasten stop pause trouble serve wake_up lucky fortunate first last""",
    ),
    (UNFOLDS, "begin start continue cease"),
    (CAUSES, "force cause make compel oblige lead prompt drive help persuade convince induce let"),
    (PERCEIVES, "see hear watch feel notice observe find"),
    (PRESUPPOSES, "glad happy pleased sorry sad surprised shocked proud delighted relieved regret"),
    (AVERTS, "fail neglect forget omit failure"),
    (REFUSES, "refuse decline unable unwilling powerless refusal inability"),
    (
        PLANS,
        """plan intend schedule arrange go decide resolve prepare slate set due about poise poised
        book undertake intention decision scheduled slated""",
    ),
    (FORESEES, "expect agree promise pledge vow commit vote bound sure certain agreement contract"),
    (PREDICTS, "predict forecast project"),
    (ENABLES, "allow permit authorize authorise entitle afford permission right ability chance"),
    (ALLEGES, "allege claim believe think say report rumor rumour suspect purport"),
    (
        SUSPENDS,
        """want hope wish like love prefer need try attempt seek aim strive struggle offer threaten
        propose ask order tell urge require request instruct direct advise encourage invite beg
        press pressure warn call recommend suppose mean pretend seem appear consider wait hesitate
        design likely unlikely ready willing eager keen reluctant afraid free possible impossible
        hard difficult important necessary effort bid desire proposal threat motion option
        opportunity duty obligation way time power authority""",
    ),
)
"""What governs an infinitive: "managed to escape", "made him leave"."""

OBJECTS = _table(
    (
        UNFOLDS,
        """begin start continue keep keep_on resume launch hold stage conduct carry_out commit make
        take give do undergo suffer perform end_up go_on succeed_in engage_in""",
    ),
    (CAUSES, "cause trigger spark prompt provoke bring_about lead_to result_in complete finish"),
    (PERCEIVES, "see hear watch witness feel"),
    (
        PRESUPPOSES,
        """regret resent remember recall survive condemn celebrate mourn commemorate apologize_for
        apologise_for thank_for convict_of guilty_of guilty_to sentence_for jail_for""",
    ),
    (SAYS, "admit admit_to confess_to report confirm"),
    (
        AVERTS,
        """prevent avoid avert cancel call_off scrap abort thwart foil forestall block veto
        prevent_from stop_from keep_from refrain_from save_from block_from deter_from
        cancellation_of prevention_of""",
    ),
    (
        REFUSES,
        """refuse reject rule_out turn_down shelve abandon forgo forego skip decline withhold
        decide_against vote_against dissuade_from bar_from ban_from prohibit_from
        back_out_of pull_out_of stop_short_of rejection_of lack_of absence_of""",
    ),
    (PLANS, "plan schedule plan_on plan_for prepare_for set_for due_for preparation_for"),
    (
        FORESEES,
        """expect anticipate await promise pledge postpone delay defer put_off reschedule approve
        authorize authorise agree_to agree_on commit_to wait_for brace_for forward_to""",
    ),
    (PREDICTS, "predict forecast project"),
    (
        ALLEGES,
        """allege suspect accuse_of suspect_of charge_with indict_for indict_on sue_for
        allegation_of""",
    ),
    (DENIES, "deny denial_of"),
    (
        SUSPENDS,
        """want need seek consider contemplate propose suggest recommend demand request urge order
        require threaten fear risk face attempt try oppose favor favour advocate imagine mull weigh
        ban forbid prohibit call_for ask_for hope_for press_for push_for appeal_for apply_for
        aim_at think_of think_about dream_of warn_of warn_against threaten_with insist_on
        interested_in capable_of afraid_of suspicion_of charge_of count_of accusation_of rumor_of
        rumour_of possibility_of chance_of risk_of danger_of threat_of fear_of prospect_of hope_of
        idea_of way_of purpose_of goal_of aim_of intention_of likelihood_of case_of event_of
        demand_for request_for need_for proposal_for""",
    ),
    (SHOWS, "evidence_of proof_of sign_of indication_of report_of record_of word_of"),
)
"""What governs a noun or a gerund, as its object or through a preposition: "averted a strike"."""

SUBJECTS = _table(
    (
        UNFOLDS,
        "begin start happen occur come follow resume break_out go_ahead proceed ensue erupt "
        "take_place",
    ),
    (REFUSES, "fall_through"),
    (FORESEES, "loom await due imminent pending"),
    (ENABLES, "possible"),
    (SUSPENDS, "likely unlikely impossible necessary"),
)
"""What governs its subject: "a strike looms"."""

MODIFIERS = {
    word: status
    for status, words in (
        (
            UNCERTAIN,
            """allegedly reportedly supposedly purportedly apparently seemingly ostensibly possibly
            perhaps maybe probably presumably likely potentially hopefully conceivably alleged
            supposed purported suspected rumored rumoured possible potential probable proposed
            threatened would-be hypothetical unconfirmed""",
        ),
        (
            EXPECTED,
            "planned scheduled upcoming forthcoming coming future imminent impending pending "
            "looming expected anticipated projected next",
        ),
        (NEGATED, "attempted aborted cancelled canceled averted foiled thwarted unsuccessfully"),
    )
    for word in words.split()
}
"""Adverbs of a verb and adjectives of a noun: "allegedly stole", "the planned launch"."""
