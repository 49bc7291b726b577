"""What SayScene says about an expiry date. None of it may say that food is fit to eat."""

LABELLED = 'It says "{text}".'
LABELLED_ELSEWHERE = 'It says "{label}", and the date is "{text}".'
LATER_DATE = 'The later date, which should be the expiry, is "{text}".'
UNLABELLED = 'The expiry date is probably "{text}", though I read no label for it.'
UNCLEAR = 'The expiry date is "{text}".'
EITHER_DATE = 'I read "{text}" and "{other}", and can\'t tell which is the expiry date.'
OTHER_DATE = 'I read the date "{text}", but nothing says that it is the expiry date.'
ONLY_MADE = 'I read no expiry date, only "{text}". It may be on another side.'

THAT = "That {when}."
IF_THE_YEAR = "If the year is {year}, that {when}."
TODAY = "is today"
TOMORROW = "is tomorrow"
YESTERDAY = "was yesterday"
THIS_MONTH = "is this month"
AGO = "was {span} ago"
AHEAD = "is in {span}"
PASSED = "has passed"
TO_COME = "is still to come"
DAYS = "{count} days"
MONTHS = "{count} months"
YEARS = "{count} years"
WHICH_IS_MONTH = "I can't tell which figure is the month, so it may have passed."
WHICH_IS_YEAR = "I can't tell which figure is the year, so it may have passed."
