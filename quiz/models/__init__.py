from .appearance import Appearance, SitePicture
from .feedback import Report, Tally
from .languages import Language
from .machine import MachineTitle
from .motifs import Motif
from .packs import Pack, Question, Translation
from .pictures import QuestionPicture
from .receipts import FormReceipt
from .releases import Release
from .shipped import ShippedVersion
from .site import Site, VisibleToPlayers
from .site_texts import SiteText
from .upload_marks import UploadMark
from .waiting import WaitingUpload
from .web_space import Upload, WebSpace
from .website import Website, WebsiteDownload

__all__ = [
    "Appearance",
    "FormReceipt",
    "Language",
    "MachineTitle",
    "Motif",
    "Pack",
    "Question",
    "QuestionPicture",
    "Release",
    "Report",
    "ShippedVersion",
    "Site",
    "SitePicture",
    "SiteText",
    "Tally",
    "Translation",
    "Upload",
    "UploadMark",
    "VisibleToPlayers",
    "WaitingUpload",
    "WebSpace",
    "Website",
    "WebsiteDownload",
]
